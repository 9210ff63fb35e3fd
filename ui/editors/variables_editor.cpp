#include "ui/editors/variables_editor.h"

#include "ui/qt_text.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace dyadic::ui {
namespace {

/// A longer list would stall the window.
constexpr std::size_t mostListed = 4096;

} // namespace

VariablesEditor::VariablesEditor(Session& session) : session_(session), list_(new QListWidget) {
    list_->setObjectName("variableList");
    list_->setAccessibleName(tr("Variables"));
    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const QString& name, const QString& text, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, act);
        buttons->addWidget(button);
    };
    addButton("addVariable", tr("&Add"), [this] { add(); });
    addButton("moveUp", tr("&Up"), [this] { shift(-1); });
    addButton("moveDown", tr("Dow&n"), [this] { shift(1); });
    QLabel* hint = plainLabel();
    hint->setText(tr("The first is the lowest bit of the index. Double-click one to rename it."));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(list_, 1);
    layout->addLayout(buttons);
    layout->addWidget(hint);

    connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        std::vector<Variable> variables = session_.current().variables();
        variables.at(list_->row(item)).name = item->text().trimmed().toStdString();
        session_.current().setVariables(std::move(variables));
    });
    connect(&session, &Session::changed, this, &VariablesEditor::refresh);
    connect(&session, &Session::failed, this, &VariablesEditor::refresh);
}

void VariablesEditor::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void VariablesEditor::refresh() {
    if (!isVisible()) {
        return;
    }
    const int row = wantedRow_ >= 0 ? std::exchange(wantedRow_, -1) : list_->currentRow();
    const SourcePointer& source = session_.current().source();
    setEnabled(source && source->signature().inputs.size() <= mostListed);
    const QSignalBlocker quiet(list_);
    list_->clear();
    for (const Variable& variable : isEnabled() ? session_.current().variables() : std::vector<Variable>()) {
        auto* item = new QListWidgetItem(toQt(variable.name), list_);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
    }
    list_->setCurrentRow(row);
}

void VariablesEditor::add() {
    std::vector<Variable> variables = session_.current().variables();
    std::size_t number = variables.size();
    while (std::ranges::count(variables, "x" + std::to_string(number), &Variable::name) != 0) {
        ++number;
    }
    wantedRow_ = static_cast<int>(variables.size());
    variables.push_back({wantedRow_, "x" + std::to_string(number)});
    session_.current().setVariables(std::move(variables));
}

void VariablesEditor::shift(int by) {
    std::vector<Variable> variables = session_.current().variables();
    const int row = list_->currentRow();
    if (row >= 0 && row + by >= 0 && row + by < std::ssize(variables)) {
        wantedRow_ = row + by;
        std::swap(variables[row], variables[wantedRow_]);
        session_.current().setVariables(std::move(variables));
    }
}

} // namespace dyadic::ui
