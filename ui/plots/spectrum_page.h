#pragma once

#include "engine/analysis/envelope.h"
#include "engine/io/write/spectrum_export.h"
#include "ui/document/document.h"

#include <QWidget>

class QLabel;

namespace dyadic::ui {

class SpectrumChart;
class SpectrumControls;

/// A finished spectrum, which jobs share.
struct SpectrumResult {
    SpectrumOverview overview;
    Provenance provenance;
};

/// One kind of spectrum of the document's function. It computes only while it is visible.
class SpectrumPage : public QWidget {
    Q_OBJECT

public:
    SpectrumPage(SpectrumKind kind, Document& document, JobRunner& runner, QWidget* parent = nullptr);

    /// Null unless it is up to date.
    const std::shared_ptr<const SpectrumResult>& result() const { return result_; }
    SpectrumView view() const;
    void setView(const SpectrumView& view);

    void zoom(double factor);
    void showAll();
    /// Discards the result, and computes it again if the page is visible.
    void recompute();

Q_SIGNALS:
    void resultChanged();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void compute();
    void discard();
    void showResult(std::shared_ptr<const SpectrumResult> result);
    void showFailure(const JobFailure& failure);
    void fetchEnvelope();
    void describe(std::uint64_t position);
    void showHint();

    Document& document_;
    SpectrumControls* controls_;
    SpectrumChart* chart_;
    QLabel* readout_;
    std::shared_ptr<const SpectrumResult> result_;
    Envelope envelope_;
    std::optional<SpectrumView> pendingZoom_; // until there is a spectrum to zoom into
    JobSlot spectrumJob_;
    JobSlot envelopeJob_;
};

} // namespace dyadic::ui
