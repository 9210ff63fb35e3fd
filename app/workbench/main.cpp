#include "app/setup/devices.h"
#include "engine/backends/gpu/driver_probe.h"
#include "ui/files/open_commands.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDebug>
#include <QSettings>

int main(int argc, char** argv) {
    using namespace dyadic::ui;
    dyadic::gpu::serve_driver_probe(argc, argv);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("dyadic");
    QApplication::setApplicationName("dyadic-workbench");
    QApplication::setApplicationVersion(DYADIC_VERSION);

    QCommandLineParser parser;
    const QCommandLineOption example("example", "Start on a built-in function, such as majority:9.", "NAME",
                                     "hidden-weighted-bit:7");
    parser.setApplicationDescription("A workbench for the exact spectra of Boolean functions.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption(example);
    parser.addPositionalArgument("FILE", "The files to open.", "[FILE...]");
    const bool parsed = parser.parse(QApplication::arguments());
    const QStringList files = parser.positionalArguments();
    if (!parsed || (!files.isEmpty() && parser.isSet(example))) {
        qCritical().noquote() << parser.errorText() << "Give files, or --example NAME.";
        return 2;
    }
    parser.process(application); // acts on --help and --version

    // A window runs many jobs, so starting a GPU pays off sooner than for a single command.
    constexpr int expectedJobs = 20;
    const auto devices = dyadic::make_device_manager(expectedJobs);
    JobRunner runner(*devices);
    const SettingsStore store(QSettings().fileName(), dyadic::timing_cache_path());
    MainWindow window(runner, store);
    window.show();
    devices->start_probing();
    if (files.isEmpty()) {
        window.opener().openExample(parser.value(example));
    }
    for (const QString& file : files) {
        window.opener().open(file);
    }
    return QApplication::exec();
}
