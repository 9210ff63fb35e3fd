#pragma once

#include "ui/views/view.h"

class QTreeWidget;

namespace dyadic::ui {

/// The largest Walsh coefficients, with their p-values.
class LargestPage final : public View {
public:
    explicit LargestPage(Session& session);

    QWidget* plot() const override { return nullptr; }

protected:
    void compute() override;
    void showMarks() override;

private:
    QTreeWidget* table_;
};

} // namespace dyadic::ui
