#include "ui/panels/candidates_panel.h"

#include "engine/io/candidate_list.h"
#include "engine/io/read/input.h"
#include "ui/qt_text.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QHeaderView>
#include <QTableView>

#include <numeric>

namespace dyadic::ui {

class CandidateModel final : public QAbstractTableModel {
public:
    enum Column { lineColumn, nameColumn, firstScore };

    using QAbstractTableModel::QAbstractTableModel;

    void setList(std::shared_ptr<const CandidateList> list) {
        beginResetModel();
        list_ = std::move(list);
        order_.resize(list_->candidates.size());
        std::iota(order_.begin(), order_.end(), 0);
        endResetModel();
    }

    Recipe recipeAt(int row) const {
        const Candidate& candidate = list_->candidates[order_[row]];
        return recipe_of(candidate,
                         candidate.name.empty() ? "line " + std::to_string(list_->lines[order_[row]]) : candidate.name);
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(order_.size());
    }

    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : firstScore + static_cast<int>(list_->criteria.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole && index.column() != nameColumn) {
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        }
        if (!index.isValid() || role != Qt::DisplayRole) {
            return {};
        }
        const std::size_t item = order_[index.row()];
        if (index.column() == nameColumn) {
            return toQt(list_->candidates[item].name);
        }
        const std::int64_t value = numberOf(item, index.column());
        return value == no_score ? "–" : QString::number(value);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
            return {};
        }
        return section >= firstScore ? toQt(list_->criteria[section - firstScore].name).replace('_', ' ')
                                     : (section == lineColumn ? tr("line") : tr("name"));
    }

    /// Equal rows keep their order, so that sorting by one column after another ranks by both.
    void sort(int column, Qt::SortOrder direction) override {
        const auto precedes = [&](std::size_t a, std::size_t b) {
            if (direction == Qt::DescendingOrder) {
                std::swap(a, b);
            }
            return column == nameColumn ? list_->candidates[a].name < list_->candidates[b].name
                                        : numberOf(a, column) < numberOf(b, column);
        };
        beginResetModel();
        std::ranges::stable_sort(order_, precedes);
        endResetModel();
    }

private:
    std::int64_t numberOf(std::size_t item, int column) const {
        return column < firstScore ? static_cast<std::int64_t>(list_->lines[item])
                                   : list_->scores[column - firstScore][item];
    }

    std::shared_ptr<const CandidateList> list_ = std::make_shared<CandidateList>();
    std::vector<std::size_t> order_;
};

CandidatesPanel::CandidatesPanel(Session& session)
    : QDockWidget(tr("Candidates")),
      model_(new CandidateModel(this)),
      summary_(plainLabel("candidateSummary")),
      job_(session.runner(), Lane::request) {
    setObjectName("Candidates");
    auto* table = new QTableView;
    table->setObjectName("candidates");
    table->setModel(model_);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setAlternatingRowColors(true);
    table->setShowGrid(false);
    table->setTabKeyNavigation(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    table->horizontalHeader()->setResizeContentsPrecision(32);
    table->horizontalHeader()->setSortIndicator(CandidateModel::lineColumn, Qt::AscendingOrder);
    table->setSortingEnabled(true);
    summary_->setText(tr("File > Open Candidates reads a list with a function or an S-box on each line."));
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(4, 0, 4, 0);
    column->addWidget(table, 1);
    column->addWidget(summary_);
    setWidget(content);
    connect(model_, &CandidateModel::modelReset, table, &QTableView::resizeColumnsToContents);
    connect(table, &QTableView::activated, this,
            [this, &session](const QModelIndex& cell) { session.open(model_->recipeAt(cell.row()), true); });
}

void CandidatesPanel::open(const QString& path) {
    show();
    raise();
    model_->setList(std::make_shared<CandidateList>());
    summary_->setText(tr("Scoring %1…").arg(path));
    const auto work = [this, path](Worker& worker) {
        const std::string name = QFile::encodeName(path).toStdString();
        const auto list =
            std::make_shared<CandidateList>(read_candidates({name, load_file(name, worker.job)}, worker.job));
        worker.compute({}, [&](Backend& backend) { score_candidates(backend, *list, worker.job); });
        return [this, path, list] {
            model_->setList(list);
            QString text = tr("%1: %2. Click a heading to sort, and double-click a row to open it.")
                               .arg(QFileInfo(path).fileName(), toQt(counted(list->candidates.size(), "candidate")));
            if (std::ranges::any_of(list->candidates, &Candidate::has_dont_cares)) {
                text += tr(" Don't-cares count as 0.");
            }
            if (!list->problems.empty()) {
                text += tr(" Left out: %1, such as %2")
                            .arg(toQt(counted(list->problems.size(), "line")), toQt(list->problems[0]));
            }
            summary_->setText(text);
        };
    };
    job_.start(tr("Candidates"), work, [this](const JobFailure& failure) { summary_->setText(failure.message); });
}

} // namespace dyadic::ui
