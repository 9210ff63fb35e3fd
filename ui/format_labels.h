#pragma once

#include "engine/io/read/read_options.h"
#include "ui/qt_text.h"

namespace dyadic::ui {

/// "Automatic", and then the formats in their order, up to but without `end`.
inline QStringList formatLabels(Format end = Format::workspace) {
    QStringList labels{QObject::tr("Automatic")};
    for (int format = 0; format < static_cast<int>(end); ++format) {
        labels.append(toQt(label_of(static_cast<Format>(format))));
    }
    return labels;
}

} // namespace dyadic::ui
