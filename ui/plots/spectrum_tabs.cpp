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
    connect(&document, &Document::viewsRestored, this, [this](const OpenFunction& function) {
        for (const SpectrumView& view : function.views) {
            if (const auto index = static_cast<int>(view.request.kind); index < count()) {
                page(index).setView(view);
            }
        }
        setCurrentIndex(static_cast<int>(function.shown));
    });
}

std::vector<SpectrumView> SpectrumTabs::views() const {
    std::vector<SpectrumView> all(count());
    std::ranges::generate(all, [this, index = 0]() mutable { return page(index++).view(); });
    return all;
}

} // namespace dyadic::ui
