#pragma once

#include "ui/views/view.h"

class QComboBox;
class QDoubleSpinBox;
class QLineEdit;

namespace dyadic::ui {

class SpectrumChart;

/// Maps the Walsh spectrum, and shows the function that the result belongs to.
class FilterPage final : public View {
public:
    explicit FilterPage(Session& session);

    void zoom(double factor) override;
    void showAll() override;

protected:
    void compute() override;
    void discard() override;

private:
    struct Result;

    void choosePreset();
    void applyPreset();
    const SpectrumOverview& shown() const;
    void showResult();
    void fetchEnvelope();
    void describe(std::uint64_t position);
    void openSign();

    QComboBox* preset_;
    QDoubleSpinBox* amount_;
    QLineEdit* expression_;
    QComboBox* side_;
    SpectrumChart* chart_;
    QToolButton* openSign_;
    std::shared_ptr<const Result> result_;
    Envelope envelope_;
    JobSlot envelopeJob_;
    JobSlot signJob_;
};

} // namespace dyadic::ui
