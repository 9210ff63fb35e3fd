#pragma once

#include "ui/views/view.h"

namespace dyadic::ui {

struct ViewKind {
    /// As workspaces store it.
    QString name;
    QString group;
    QString title;
    std::function<View*(Session&)> make;
};

/// Every view that a pane can show, group by group.
[[nodiscard]] const std::vector<ViewKind>& viewCatalogue();

} // namespace dyadic::ui
