#pragma once

#include "engine/report/canvas.h"

#include <QPalette>

class QMenu;

namespace dyadic::ui {

class SettingsStore;

/// The choice between the desktop's palette, a light one and a dark one. The stored choice takes effect at once.
void addThemeActions(QMenu& menu, const SettingsStore& store);

inline bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightnessF() < 0.5F;
}

inline const ChartColours& chartColours(const QPalette& palette) {
    return isDark(palette) ? dark_colours : light_colours;
}

inline QColor errorColour(const QPalette& palette) {
    return isDark(palette) ? 0xff9560 : 0xb83a00;
}

} // namespace dyadic::ui
