#include "ui/editors/formula_editor.h"

#include "ui/format_labels.h"

#include <QComboBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QTextBlock>

namespace dyadic::ui {
namespace {

constexpr int typingPauseMilliseconds = 200;
/// Longer text would stall the editor's layout.
constexpr std::size_t mostShownBytes = 128 << 10;
const QColor errorColour(0xd5, 0x3e, 0x00);

} // namespace

FormulaEditor::FormulaEditor(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      format_(new QComboBox),
      text_(new QPlainTextEdit),
      message_(plainLabel("formulaMessage")) {
    format_->setObjectName("formulaFormat");
    format_->addItems(formatLabels(Format::packed));
    text_->setObjectName("formulaText");
    text_->setAccessibleName(tr("Formula"));
    text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    text_->setAcceptDrops(false); // the window opens what is dropped
    text_->setTabChangesFocus(true);
    text_->setMinimumHeight(4 * text_->fontMetrics().lineSpacing());
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusProxy(text_);

    auto* top = new QFormLayout;
    top->addRow(tr("&Read as"), format_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(top);
    layout->addWidget(text_, 1);
    layout->addWidget(message_);

    pause_.setSingleShot(true);
    pause_.setInterval(typingPauseMilliseconds);
    connect(&pause_, &QTimer::timeout, this, &FormulaEditor::submit);
    connect(text_, &QPlainTextEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
    connect(format_, &QComboBox::activated, this, &FormulaEditor::submit);
    connect(&document, &Document::opened, this, [this](Document::Origin origin) {
        if (origin != Document::Origin::editor) {
            showText();
        }
    });
    connect(&document, &Document::changed, this, &FormulaEditor::showReading);
    connect(&document, &Document::failed, this, [this](const JobFailure& failure, Document::Origin origin) {
        if (origin == Document::Origin::editor) {
            showError(failure);
        }
    });
}

void FormulaEditor::submit() {
    pause_.stop();
    if (text_->toPlainText().trimmed().isEmpty()) {
        text_->setExtraSelections({});
        showMessage(tr("Type a function. The last one stays until then."), false);
        return;
    }
    const int index = format_->currentIndex();
    document_.setText(text_->toPlainText(), index == 0 ? std::nullopt : std::optional(static_cast<Format>(index - 1)));
}

void FormulaEditor::showText() {
    const Recipe& recipe = document_.recipe();
    const bool fits = recipe.content->size() <= mostShownBytes && recipe.content->find('\0') == std::string::npos;
    text_->setPlainText(fits ? toQt(*recipe.content) : QString());
    text_->setPlaceholderText(fits ? tr("a & (b | !c)\nx1 + x0*x2\n00110100\nmajority:9")
                                   : tr("The file is binary, or too long to show. Type here to replace the function."));
    const Format stated = recipe.read_options.format.value_or(Format::packed);
    format_->setCurrentIndex(stated < Format::packed ? static_cast<int>(stated) + 1 : 0);
    pause_.stop();
}

void FormulaEditor::showReading() {
    if (document_.hasRejectedText()) {
        return;
    }
    const Signature& signature = document_.source()->signature();
    QString text =
        tr("%1: %2, %3.")
            .arg(toQt(label_of(document_.readAs().format.value_or(Format::expression))),
                 toQt(counted(signature.inputs.size(), "input")), toQt(counted(signature.outputs.size(), "output")));
    if (const std::size_t edits = document_.recipe().edits.size(); edits != 0) {
        text += tr(" With %1 in the table, which typing here discards.").arg(toQt(counted(edits, "edit")));
    }
    text_->setExtraSelections({});
    showMessage(text, false);
}

void FormulaEditor::showError(const JobFailure& failure) {
    QList<QTextEdit::ExtraSelection> marks;
    QString message = failure.message;
    const Position& position = failure.position;
    if (!position.source.empty()) {
        message.remove(0, message.indexOf(": ") + 2);
    }
    if (const QTextBlock line = text_->document()->findBlockByNumber(static_cast<int>(position.line) - 1);
        line.isValid()) {
        // At the end of a line, mark what comes before.
        const int column = std::clamp(static_cast<int>(position.column) - 1, 0, std::max(0, line.length() - 2));
        QTextEdit::ExtraSelection mark{QTextCursor(line), {}};
        mark.cursor.setPosition(line.position() + column);
        mark.cursor.movePosition(position.column == 0 ? QTextCursor::EndOfBlock : QTextCursor::NextCharacter,
                                 QTextCursor::KeepAnchor);
        mark.format.setBackground(errorColour);
        mark.format.setForeground(Qt::white);
        marks.append(mark);
        message.prepend(position.column == 0 ? tr("Line %1: ").arg(position.line)
                                             : tr("Line %1, column %2: ").arg(position.line).arg(position.column));
    }
    text_->setExtraSelections(marks);
    showMessage(message + tr(" The last good function is still shown."), true);
}

void FormulaEditor::showMessage(const QString& text, bool isError) {
    QPalette colours = palette();
    if (isError) {
        colours.setColor(QPalette::WindowText, errorColour);
    }
    message_->setPalette(colours);
    message_->setText(text);
}

} // namespace dyadic::ui
