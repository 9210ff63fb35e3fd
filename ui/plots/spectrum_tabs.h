#pragma once

#include "ui/plots/spectrum_page.h"

#include <QTabWidget>

namespace dyadic::ui {

/// A page for each of the four spectra and the autocorrelation, in the order of SpectrumKind.
class SpectrumTabs : public QTabWidget {
    Q_OBJECT

public:
    SpectrumTabs(Document& document, JobRunner& runner, QWidget* parent = nullptr);

    SpectrumPage& page(int index) const { return *static_cast<SpectrumPage*>(widget(index)); }
    SpectrumPage& current() const { return page(currentIndex()); }
    std::vector<SpectrumView> views() const;

Q_SIGNALS:
    /// The current page's result may be another one, or none.
    void resultChanged();
};

} // namespace dyadic::ui
