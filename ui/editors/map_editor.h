#pragma once

#include "ui/document/session.h"

#include <QStackedWidget>

namespace dyadic::ui {

/// The table in two dimensions: a Karnaugh map of up to six variables, and a bit image of more.
class MapEditor : public QStackedWidget {
public:
    explicit MapEditor(Session& session);
};

} // namespace dyadic::ui
