#include "tests/support/workbench.h"
#include "ui/editors/truth_table_model.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>

using namespace dyadic;
using namespace dyadic::test;
using namespace dyadic::ui;

class WorkbenchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void a_typed_formula_is_plotted_in_every_view() {
        const Workbench bench;
        VERIFY_CONTAINS(bench.window.windowTitle(), "majority:3");
        QCOMPARE(bench.plotted(), "0 4 4 0 4 0 0 -4");
        bench.type("b & !c | a & !b & c");
        QCOMPARE(bench.plotted(), "2 2 2 2 -2 -2 6 -2");
        QCOMPARE(bench.label("weight") + bench.label("degree") + bench.label("nonlinearity"), "331");
        bench.page().findChild<QComboBox*>("order")->setCurrentText("Sequency");
        bench.settle();
        QCOMPARE(bench.plotted(), "2 -2 6 2 2 -2 -2 2");
        VERIFY_CONTAINS(bench.chart().chart()->title(), "sequency");
        bench.showTab(SpectrumKind::reed_muller);
        QCOMPARE(bench.plotted(), "0 0 1 0 0 1 1 1");
        bench.page().findChild<QLineEdit*>("polarity")->setText("3");
        bench.settle();
        QCOMPARE(bench.plotted(), "1 0 1 0 1 0 0 1");
        bench.showTab(SpectrumKind::arithmetic);
        QCOMPARE(bench.plotted(), "0 0 1 0 0 1 -1 -1");
        bench.showTab(SpectrumKind::haar);
        QCOMPARE(bench.plotted(), "3 1 -2 1 0 0 -1 0");
        bench.showTab(SpectrumKind::autocorrelation);
        QCOMPARE(bench.plotted(), "8 4 -4 -4 -4 -4 4 4");
    }

    void an_error_is_marked_and_the_last_good_function_stays() {
        const Workbench bench;
        bench.type("a & b + c");
        VERIFY_CONTAINS(bench.label("formulaMessage"), "Line 1, column 7");
        QCOMPARE(bench.find<QPlainTextEdit>("formulaText").extraSelections().at(0).cursor.selectedText(), "+");
        bench.window.opener().open(bench.write("broken.pla", ".i 2\n.o 1\n1z 1\n"));
        bench.settle();
        VERIFY_CONTAINS(bench.label("message"), "broken.pla:3:2");
        QCOMPARE(bench.plotted(), "0 4 4 0 4 0 0 -4");
        bench.type("a & b");
        QVERIFY(bench.find<QPlainTextEdit>("formulaText").extraSelections().isEmpty());
        QCOMPARE(bench.plotted(), "2 2 2 -2");
    }

    void the_truth_table_is_editable() {
        const Workbench bench;
        auto& table = bench.find<QTableView>("truthTable");
        const QAbstractItemModelTester tester(table.model());
        const QModelIndex first = table.model()->index(0, TruthTableModel::valueColumn);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(first).center());
        bench.settle();
        QCOMPARE(bench.plotted(), "-2 2 2 -2 2 -2 -2 -6");
        QVERIFY(bench.window.isWindowModified());
        QTest::keyClicks(&table, "0-1");
        bench.settle();
        QCOMPARE(bits_of(*bench.window.document().function()), "0-110111");
        bench.find<QCheckBox>("dontCares").click();
        bench.settle();
        QCOMPARE(bench.label("weight"), "6");
    }

    void a_file_offers_its_outputs_and_its_names_stay_text() {
        const Workbench bench;
        bench.window.opener().open(bench.write("two.pla", ".i 2\n.o 2\n.ob p <b>q\n11 10\n1- 01\n"));
        bench.settle();
        VERIFY_CONTAINS(bench.window.windowTitle(), "two.pla");
        QTest::keyClick(&bench.find<QComboBox>("outputs"), Qt::Key_Down);
        bench.settle();
        QCOMPARE(bench.plotted(), "0 4 0 0");
        VERIFY_CONTAINS(bench.chart().chart()->title(), "&lt;b&gt;q");
        bench.window.saver().exportSpectrum(bench.folder.filePath("out.csv"), {});
        bench.settle();
        VERIFY_CONTAINS(bench.contents("out.csv"), "index,value\n0,0\n1,4\n2,0\n3,0\n");
    }

    void a_vector_is_plotted_as_it_stands() {
        const Workbench bench;
        bench.type("1,-1,-1,1");
        QCOMPARE(bench.plotted(), "0 0 0 4");
        VERIFY_CONTAINS(bench.label("propertiesMessage"), "vector");
    }

    void a_lone_spike_shows_at_every_zoom() {
        const Workbench bench;
        bench.type("x19 ^ x0 ^ x0");
        for (int step = 0; step < 20; ++step) {
            const QList<QPointF> points = bench.points();
            QVERIFY(points.size() < 6 * bench.chart().width() + 10);
            QCOMPARE(std::ranges::max(points, {}, &QPointF::y).y(), 1048576.0);
            QTest::keyClick(&bench.chart(), Qt::Key_Plus);
            bench.settle();
        }
        QCOMPARE(bench.plotted(), "0 0 1.04858e+06 0");
        QTest::mouseMove(bench.chart().viewport(), bench.chart().chart()->mapToPosition({524288, 5}).toPoint());
        QCOMPARE(bench.page().findChild<QLabel*>("readout")->text(), "Index 524288 (x19): 1048576");
    }

    void dragging_zooms_to_the_band() {
        const Workbench bench;
        bench.type("parity:10");
        const auto at = [&](double x) { return bench.chart().chart()->mapToPosition({x, 5}).toPoint(); };
        QTest::mousePress(bench.chart().viewport(), Qt::LeftButton, {}, at(256));
        QTest::mouseRelease(bench.chart().viewport(), Qt::LeftButton, {}, at(512));
        QVERIFY(std::abs(static_cast<int>(bench.chart().first()) - 256) < 5);
        QVERIFY(std::abs(static_cast<int>(bench.chart().last()) - 512) < 5);
    }

    void a_job_can_be_cancelled_and_run_again() {
        Workbench bench;
        bench.type("random:26,1");
        bench.runner.setSettings({.device = {"reference"}});
        auto& cancel = bench.find<QPushButton>("cancel");
        QTRY_VERIFY(cancel.isVisible());
        cancel.click();
        bench.settle();
        QVERIFY(!bench.page().result());
        QVERIFY(bench.points().isEmpty());
        QVERIFY(!cancel.isVisible());
        bench.runner.setSettings({});
        bench.find<QAction>("computeAgain").trigger();
        bench.settle();
        QVERIFY(bench.page().result());
        auto& point = bench.find<QLineEdit>("goToPoint");
        QTest::keyClicks(&point, "60000001");
        QTest::keyClick(&point, Qt::Key_Return);
        QCOMPARE(bench.find<QTableView>("truthTable").currentIndex().siblingAtColumn(0).data().toString(), "60000001");
    }

    void only_the_latest_request_shows() {
        const Workbench bench;
        bench.window.opener().openExample("random:24,1");
        bench.window.opener().openExample("parity:2");
        bench.settle();
        QCOMPARE(bench.plotted(), "0 0 0 4");
    }
};

QTEST_MAIN(WorkbenchTest)
#include "workbench_test.moc"
