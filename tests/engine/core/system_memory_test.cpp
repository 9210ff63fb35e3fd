#include "engine/core/system_memory.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>

using namespace dyadic;

class SystemMemoryTest : public QObject {
    Q_OBJECT

    static std::uint64_t room_with(const std::string& membership, const std::map<std::string, std::string>& files) {
        const QTemporaryDir folder;
        const std::filesystem::path root = folder.path().toStdString();
        std::ofstream(root / "cgroup") << membership;
        for (const auto& [name, text] : files) {
            std::filesystem::create_directories((root / "mount" / name).parent_path());
            std::ofstream(root / "mount" / name) << text << '\n';
        }
        return control_group_memory(root / "cgroup", root / "mount").value_or(UINT64_MAX);
    }

private Q_SLOTS:
    void the_tightest_ancestor_counts() {
        QCOMPARE(room_with("0::/\n", {{"memory.max", "5000"}}), 5000U);
        QCOMPARE(room_with("0::/job/task\n", {{"memory.max", "9000"},
                                              {"job/memory.max", "5000"},
                                              {"job/memory.stat", "anon 1000\nfile 3000"},
                                              {"job/task/memory.max", "max"}}),
                 4000U);
        QCOMPARE(room_with("0::/job\n", {{"job/memory.max", "max"}, {"other/memory.max", "10"}}), UINT64_MAX);
    }

    void version_1_has_a_hierarchy_for_memory() {
        QCOMPARE(room_with("5:cpu:/other\n4:memory:/job\n", {{"memory/job/memory.limit_in_bytes", "5000"},
                                                             {"memory/other/memory.limit_in_bytes", "10"}}),
                 5000U);
    }
};

LIST_SUITE(SystemMemoryTest)
#include "system_memory_test.moc"
