#pragma once

#include "ui/document/session.h"

class QDockWidget;

namespace dyadic::ui {

[[nodiscard]] QDockWidget* makeDock(const QString& title, QWidget* content);

/// The function as text, in each of its forms, and the choice of an output.
[[nodiscard]] QDockWidget* makeFunctionDock(Session& session);

/// The function as a table, in each of its layouts, and its variables.
[[nodiscard]] QDockWidget* makeTableDock(Session& session);

} // namespace dyadic::ui
