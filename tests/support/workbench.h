#pragma once

#include "engine/backends/providers.h"
#include "tests/support/functions.h"
#include "ui/files/open_commands.h"
#include "ui/files/save_commands.h"
#include "ui/main_window.h"
#include "ui/plots/spectrum_chart.h"

#include <QAbstractButton>
#include <QAction>
#include <QLabel>
#include <QLineSeries>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTimer>

namespace dyadic::test {

/// The real window, and ways to drive it and read it as a user does.
class Workbench {
public:
    explicit Workbench(const Providers& providers = native_providers()) : devices(providers) {
        window.show();
        window.opener().openExample("majority:3");
        settle();
    }

    template <class Widget>
    Widget& find(const QString& name = {}) const {
        return *window.findChild<Widget*>(name);
    }
    QString label(const QString& name) const { return find<QLabel>(name).text(); }
    ui::SpectrumPage& page() const { return find<ui::SpectrumTabs>().current(); }
    ui::SpectrumChart& chart() const { return *page().findChild<ui::SpectrumChart*>(); }

    /// Waits until no job is left.
    void settle() const {
        QCoreApplication::processEvents();
        QVERIFY(QTest::qWaitFor([this] { return runner.isIdle(); }, 120'000));
    }

    void type(const QString& text) const {
        auto& editor = find<QPlainTextEdit>("formulaText");
        QSignalSpy started(&runner, &ui::JobRunner::activityChanged);
        editor.selectAll();
        QTest::keyClicks(&editor, text);
        QVERIFY(started.wait(60'000));
        settle();
    }

    void showTab(SpectrumKind kind) const {
        find<ui::SpectrumTabs>().setCurrentIndex(static_cast<int>(kind));
        settle();
    }

    QList<QPointF> points() const { return static_cast<QLineSeries*>(chart().chart()->series().front())->points(); }

    /// The heights of the stems on screen.
    QString plotted() const {
        QStringList heights;
        const QList<QPointF> all = points();
        for (qsizetype i = 1; i < all.size(); i += 3) {
            heights.append(QString::number(all[i].y()));
        }
        return heights.join(' ');
    }

    /// Answers the question that the next action asks.
    void willAnswer(QMessageBox::StandardButton button) const {
        QTimer::singleShot(0, &window, [this, button] { find<QMessageBox>().button(button)->click(); });
    }

    QString write(const QString& name, const QByteArray& content) const {
        QFile file(folder.filePath(name));
        file.open(QIODevice::WriteOnly);
        file.write(content);
        return file.fileName();
    }

    QString contents(const QString& name) const {
        QFile file(folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : "no such file";
    }

    QTemporaryDir folder;
    DeviceManager devices;
    ui::JobRunner runner{devices};
    ui::MainWindow window{runner, {folder.filePath("settings.ini"), folder.filePath("timings.json").toStdString()}};
};

} // namespace dyadic::test
