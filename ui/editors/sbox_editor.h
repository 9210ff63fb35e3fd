#pragma once

#include "ui/views/sbox_page.h"

namespace dyadic::ui {

class SBoxGridModel;

/// All outputs as a lookup table in hex, whose entries can be typed over.
class SBoxEditor final : public SBoxPage {
public:
    explicit SBoxEditor(Session& session);

protected:
    void compute() override;

private:
    SBoxGridModel* model_;
};

} // namespace dyadic::ui
