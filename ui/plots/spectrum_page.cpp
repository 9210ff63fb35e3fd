#include "ui/plots/spectrum_page.h"

#include "engine/analysis/meaning.h"
#include "engine/io/write/text_forms.h"
#include "ui/plots/spectrum_chart.h"
#include "ui/plots/spectrum_controls.h"
#include "ui/qt_text.h"

#include <QBoxLayout>
#include <QToolButton>

namespace dyadic::ui {
namespace {

/// A hidden page keeps a spectrum only if it is this small. Computing a large one again is quick, and memory is not.
constexpr std::uint64_t mostKeptBytes = 32 << 20;

} // namespace

SpectrumPage::SpectrumPage(SpectrumKind kind, Document& document, JobRunner& runner, QWidget* parent)
    : QWidget(parent),
      document_(document),
      controls_(new SpectrumControls(kind)),
      chart_(new SpectrumChart),
      readout_(plainLabel("readout")),
      spectrumJob_(runner, Lane::device),
      envelopeJob_(runner, Lane::view) {
    setObjectName(toQt(name_of(kind)));
    readout_->setAlignment(Qt::AlignTop);
    readout_->setFixedHeight(2 * fontMetrics().lineSpacing());

    auto* bar = new QHBoxLayout;
    bar->addWidget(controls_);
    bar->addStretch();
    const auto addButton = [&](const QString& text, const QString& tip, const std::function<void()>& act) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(tip);
        connect(button, &QToolButton::clicked, this, act);
        bar->addWidget(button);
    };
    addButton("+", tr("Zoom in"), [this] { zoom(2); });
    addButton("−", tr("Zoom out"), [this] { zoom(0.5); });
    addButton(tr("All"), tr("Show the whole spectrum"), [this] { showAll(); });
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(bar);
    layout->addWidget(chart_, 1);
    layout->addWidget(readout_);

    connect(&document, &Document::changed, this, &SpectrumPage::recompute);
    connect(&runner, &JobRunner::settingsChanged, this, &SpectrumPage::recompute);
    connect(controls_, &SpectrumControls::changed, this, &SpectrumPage::recompute);
    connect(chart_, &SpectrumChart::envelopeWanted, this, &SpectrumPage::fetchEnvelope);
    connect(chart_, &SpectrumChart::hovered, this, &SpectrumPage::describe);
    connect(chart_, &SpectrumChart::hoverEnded, this, &SpectrumPage::showHint);
}

SpectrumView SpectrumPage::view() const {
    const SpectrumView zoom = pendingZoom_.value_or(
        SpectrumView{{}, chart_->first(), chart_->showsAll() ? 0 : chart_->last() - chart_->first()});
    return {controls_->request(), zoom.first, zoom.span};
}

void SpectrumPage::setView(const SpectrumView& view) {
    pendingZoom_ = view;
    controls_->setRequest(view.request);
}

void SpectrumPage::zoom(double factor) {
    chart_->zoom(factor);
}

void SpectrumPage::showAll() {
    chart_->showAll();
}

void SpectrumPage::recompute() {
    discard();
    if (isVisible()) {
        compute();
    }
}

void SpectrumPage::showEvent(QShowEvent* /*event*/) {
    if (!result_ && !spectrumJob_.isBusy()) {
        compute();
    }
}

void SpectrumPage::hideEvent(QHideEvent* event) {
    if (!event->spontaneous() && (!result_ || result_->overview.spectrum().buffer().bytes() > mostKeptBytes)) {
        discard();
    }
}

void SpectrumPage::discard() {
    spectrumJob_.drop();
    envelopeJob_.drop();
    result_.reset();
    envelope_ = {};
    chart_->setStale(true);
    Q_EMIT resultChanged();
}

void SpectrumPage::compute() {
    const std::shared_ptr<const Function> function = document_.function();
    if (!function) {
        readout_->setText(tr("Type a function, or open a file."));
        return;
    }
    controls_->setBoolean(function->is_boolean());
    const Provenance origin{document_.source()->signature().name, function->name, function->variables,
                            document_.recipe().output_options};
    const auto work = [this, function, origin, wanted = controls_->request()](Worker& worker) {
        if (4 * function->size() < mostKeptBytes) {
            worker.devices.release_idle(); // what a larger function has left
        }
        SpectrumRequest request = wanted;
        request.algorithm = worker.settings.algorithm;
        const double share = request.order == Order::natural ? 0.9 : 0.3;
        std::shared_ptr<SpectrumResult> result;
        const Execution execution =
            worker.compute(spectrum_workload(request.kind, function->variable_count()), [&](Backend& backend) {
                Spectrum spectrum = compute_spectrum(backend, *function, request, worker.job.part(0, share));
                result = std::make_shared<SpectrumResult>(
                    SpectrumResult{{std::move(spectrum), worker.job.part(share, 1)}, origin});
            });
        result->provenance.execution = execution;
        return [this, result] { showResult(result); };
    };
    readout_->setText(tr("Computing…"));
    spectrumJob_.start(toQt(spectrum_title(controls_->request())), work,
                       [this](const JobFailure& failure) { showFailure(failure); });
}

void SpectrumPage::showResult(std::shared_ptr<const SpectrumResult> result) {
    result_ = std::move(result);
    const Spectrum& spectrum = result_->overview.spectrum();
    const SpectrumRequest& request = spectrum.request();
    const std::vector<std::string>& variables = result_->provenance.variables;
    QString axis = request.order == Order::natural ? tr("Index") : tr("Position");
    if (request.order == Order::natural && request.kind != SpectrumKind::haar && !variables.empty()) {
        axis = tr("Index (%1 is the lowest bit)").arg(toQt(variables.front()));
    }
    chart_->setLabels(
        tr("%1 of %2: %3, unscaled")
            .arg(toQt(spectrum_title(request)), toQt(result_->provenance.output), toQt(convention_summary(request))),
        axis);
    chart_->setExtent(spectrum.size(), result_->overview.range(), spectrum.buffer().type != ElementType::real);
    if (const std::optional<SpectrumView> zoom = std::exchange(pendingZoom_, std::nullopt)) {
        chart_->showRange(static_cast<double>(zoom->first),
                          static_cast<double>(zoom->span == 0 ? spectrum.size() : zoom->span));
    }
    showHint();
    Q_EMIT resultChanged();
}

void SpectrumPage::showFailure(const JobFailure& failure) {
    discard();
    chart_->setEnvelope({});
    chart_->setLabels(failure.cancelled ? tr("Cancelled") : tr("No spectrum"), {});
    readout_->setText(failure.cancelled ? tr("Cancelled. Press F5 to compute it again.") : failure.message);
}

void SpectrumPage::fetchEnvelope() {
    if (!result_) {
        return;
    }
    const auto work = [this, result = result_, first = chart_->first(), last = chart_->last(),
                       columns = chart_->columns()](Worker& worker) {
        return [this, envelope = result->overview.envelope(first, last, columns, worker.job)] {
            envelope_ = envelope;
            chart_->setEnvelope(envelope_);
            chart_->setStale(false);
        };
    };
    envelopeJob_.start({}, work, [this](const JobFailure& failure) { showFailure(failure); });
}

void SpectrumPage::describe(std::uint64_t position) {
    const std::uint64_t column = (position - envelope_.first) / envelope_.step;
    if (!result_ || column >= envelope_.columns.size()) {
        return;
    }
    const Spectrum& spectrum = result_->overview.spectrum();
    if (envelope_.step == 1) {
        const std::uint64_t index = spectrum.index_at(position);
        readout_->setText(tr("Index %1 (%2): %3")
                              .arg(QString::number(index),
                                   toQt(term_at(spectrum.request(), result_->provenance.variables, index)),
                                   toQt(format_number(envelope_.exact, column))));
        return;
    }
    const std::uint64_t first = envelope_.first + column * envelope_.step;
    const ValueRange& range = envelope_.columns[column];
    readout_->setText(tr("Positions %1 to %2 hold values from %3 to %4. Zoom in to see each.")
                          .arg(QString::number(first), QString::number(first + envelope_.step - 1),
                               toQt(format_number(range.least)), toQt(format_number(range.greatest))));
}

void SpectrumPage::showHint() {
    if (result_) {
        readout_->setText(tr("Scroll or drag to zoom, drag with the right button to pan, double-click to see all."));
    }
}

} // namespace dyadic::ui
