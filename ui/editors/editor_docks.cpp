#include "ui/editors/editor_docks.h"

#include "ui/editors/formula_editor.h"
#include "ui/editors/map_editor.h"
#include "ui/editors/output_chooser.h"
#include "ui/editors/sbox_editor.h"
#include "ui/editors/truth_table_editor.h"
#include "ui/editors/variables_editor.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QTabWidget>

namespace dyadic::ui {
namespace {

QWidget* tabbed(const QString& name, const QList<std::pair<QString, QWidget*>>& pages, QWidget* below = nullptr) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName(name);
    tabs->setDocumentMode(true);
    for (const auto& [title, page] : pages) {
        tabs->addTab(page, title);
    }
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(tabs, 1);
    if (below != nullptr) {
        layout->addWidget(below);
    }
    column->setFocusProxy(pages.front().second);
    return column;
}

} // namespace

QDockWidget* makeDock(const QString& title, QWidget* content) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(title);
    dock->setWidget(content);
    return dock;
}

QDockWidget* makeFunctionDock(Session& session) {
    return makeDock(QObject::tr("Function"),
                    tabbed("forms",
                           {{QObject::tr("Text"), new FormulaEditor(session)},
                            {QObject::tr("Expression"), new FormEditor(Format::expression, session)},
                            {QObject::tr("ANF"), new FormEditor(Format::anf, session)},
                            {QObject::tr("Hex"), new FormEditor(Format::hex, session)}},
                           new OutputChooser(session)));
}

QDockWidget* makeTableDock(Session& session) {
    return makeDock(QObject::tr("Table"), tabbed("tables", {{QObject::tr("Rows"), new TruthTableEditor(session)},
                                                            {QObject::tr("Map"), new MapEditor(session)},
                                                            {QObject::tr("S-box"), new SBoxEditor(session)},
                                                            {QObject::tr("Variables"), new VariablesEditor(session)}}));
}

} // namespace dyadic::ui
