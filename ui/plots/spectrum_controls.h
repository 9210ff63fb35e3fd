#pragma once

#include "engine/analysis/spectrum.h"
#include "ui/choice_box.h"

class QLineEdit;

namespace dyadic::ui {

/// The conventions that apply to one kind of spectrum: encoding, order or polarity.
class SpectrumControls : public QWidget {
    Q_OBJECT

public:
    explicit SpectrumControls(SpectrumKind kind, QWidget* parent = nullptr);

    SpectrumRequest request() const;
    void setRequest(const SpectrumRequest& request);
    /// A vector has no encoding.
    void setBoolean(bool isBoolean) { encoding_->setEnabled(isBoolean); }

Q_SIGNALS:
    void changed();

private:
    SpectrumKind kind_;
    ChoiceBox<Encoding>* encoding_;
    ChoiceBox<Order>* order_;
    QLineEdit* polarity_;
};

} // namespace dyadic::ui
