#include "tests/support/suite.h"

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

#include <filesystem>
#include <iostream>
#include <map>

namespace {

auto& suites() {
    static std::map<std::string, QObject* (*)()> all;
    return all;
}

} // namespace

bool dyadic::test::list_suite(const char* file, QObject* (*make)()) noexcept {
    return suites().emplace(std::filesystem::path(file).stem(), make).second;
}

int main(int argc, char** argv) {
    const Application application(argc, argv);
    Application::setAttribute(Qt::AA_Use96Dpi);
    QStringList arguments = Application::arguments();
    const auto chosen = suites().find(arguments.value(1).toStdString());
    if (chosen == suites().end()) {
        std::cerr << "Name a suite, and then any options of QtTest:\n";
        for (const auto& [name, make] : suites()) {
            std::cerr << "  " << name << '\n';
        }
        return 2;
    }
    arguments.removeAt(1);
    const std::unique_ptr<QObject> suite(chosen->second());
    return QTest::qExec(suite.get(), arguments);
}
