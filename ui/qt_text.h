#pragma once

#include <QLabel>
#include <QString>

#include <string_view>

namespace dyadic::ui {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A label that wraps, can be copied from, and never takes a user's text for markup.
inline QLabel* plainLabel(const QString& objectName = {}) {
    auto* label = new QLabel;
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1); // one long name must not widen the window
    return label;
}

} // namespace dyadic::ui
