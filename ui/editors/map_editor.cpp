#include "ui/editors/map_editor.h"

#include "ui/editors/point_table.h"
#include "ui/qt_text.h"
#include "ui/views/folded_page.h"

#include <QBoxLayout>
#include <QHeaderView>

namespace dyadic::ui {

MapEditor::MapEditor(Session& session) {
    auto* model = new KarnaughModel(session, this);
    auto* table = new PointTable("karnaugh", *model, true);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    QLabel* caption = plainLabel();
    auto* karnaugh = new QWidget;
    auto* column = new QVBoxLayout(karnaugh);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(table, 1);
    column->addWidget(caption);
    auto* image = new BitImagePage(session);
    image->setObjectName("bitImage");
    addWidget(karnaugh);
    addWidget(image);
    connect(model, &KarnaughModel::modelReset, this, [this, model, caption] {
        caption->setText(model->caption() + tr(" Click to flip; type - for a don't-care."));
        setCurrentIndex(model->rowCount() > 0 ? 0 : 1);
    });
}

} // namespace dyadic::ui
