#include "ui/views/chart_page.h"

#include "ui/plots/chart_plot.h"
#include "ui/qt_text.h"

namespace dyadic::ui {
namespace {

Chart chartOf(FunctionChart kind, const FunctionPointer& function, const QString& name, SpectrumCache& cache,
              Worker& worker) {
    Chart chart;
    const auto draw = [&](FunctionAnalysis& analysis) {
        chart = function_chart(kind, analysis, function->variables, name.toStdString());
    };
    if (needs_walsh(kind)) {
        cache.analyse(worker, function, draw);
    } else { // counted on the table
        worker.devices.run({"cpu"}, {}, worker.job, [&](Backend& backend) {
            FunctionAnalysis analysis(backend, function->table(), Algorithm::automatic, worker.job);
            draw(analysis);
        });
    }
    return chart;
}

} // namespace

ChartPage::ChartPage(FunctionChart kind, QString title, Session& session)
    : View(session), kind_(kind), title_(std::move(title)), plot_(new ChartPlot) {
    setContent(plot_);
    connect(&session, &Session::comparedChanged, this, &View::invalidate);
    connect(plot_, &ChartPlot::described, this, &ChartPage::say);
    connect(plot_, &ChartPlot::clicked, this, &ChartPage::choose);
}

void ChartPage::compute() {
    if (!requireBoolean()) {
        return;
    }
    const FunctionPointer function = session().function();
    const Document* compared = session().compared();
    // These two charts have an axis that depends on the size.
    const bool needsSameSize = kind_ == FunctionChart::histogram || kind_ == FunctionChart::polarity;
    const bool fits = compared != nullptr && compared->function()->is_boolean() &&
                      (!needsSameSize || compared->function()->size() == function->size());
    start(title_, [this, function, kind = kind_, name = document().functionName(), cache = session().cache(),
                   isLeftOut = compared != nullptr && !fits, other = fits ? compared->function() : nullptr,
                   otherName = fits ? compared->functionName() : QString()](Worker& worker) {
        Chart chart = chartOf(kind, function, name, *cache, worker);
        if (other) {
            chart = overlaid(std::move(chart), chartOf(kind, other, otherName, *cache, worker));
        }
        chart.caption +=
            isLeftOut ? tr(" The other function has another size or kind of values, and is not overlaid.").toStdString()
                      : "";
        return [this, chart] {
            plot_->setChart(chart);
            showReady(toQt(chart.caption));
        };
    });
}

void ChartPage::showMarks() {
    const std::optional<std::uint64_t> mask = document().marks().mask;
    Chart chart = plot_->chart();
    for (ChartPoint& point : chart.series.front().points) {
        point.highlighted = mask && ((kind_ == FunctionChart::influences && (point.key & *mask) != 0) ||
                                     (kind_ == FunctionChart::degrees && point.x == std::popcount(*mask)));
    }
    plot_->setChart(std::move(chart));
}

void ChartPage::choose(std::uint64_t key) {
    if (!isCurrent() || key >= session().function()->size()) {
        return;
    }
    if (kind_ == FunctionChart::polarity) {
        document().setView({{.kind = SpectrumKind::reed_muller, .polarity = key}});
        session().reveal(toQt(name_of(SpectrumKind::reed_muller)));
    } else if (kind_ == FunctionChart::influences || kind_ == FunctionChart::degrees) {
        document().setMarks({.mask = key});
    }
}

} // namespace dyadic::ui
