#include "ui/plots/spectrum_tabs.h"

namespace dyadic::ui {

SpectrumTabs::SpectrumTabs(Document& document, JobRunner& runner, QWidget* parent) : QTabWidget(parent) {
    setDocumentMode(true);
    for (const QString& title : {tr("Walsh"), tr("Reed-Muller"), tr("Arithmetic"), tr("Haar"), tr("Autocorrelation")}) {
        auto* added = new SpectrumPage(static_cast<SpectrumKind>(count()), document, runner);
        connect(added, &SpectrumPage::resultChanged, this, &SpectrumTabs::resultChanged);
        addTab(added, title);
    }
    connect(this, &QTabWidget::currentChanged, this, &SpectrumTabs::resultChanged);
}

} // namespace dyadic::ui
