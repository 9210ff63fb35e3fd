#include "include/dyadic/dyadic.h"

#include "tests/support/suite.h"
#include <QTest>

using namespace dyadic::v1;
using Integers = std::vector<std::int64_t>;

class LibraryTest : public QObject {
    Q_OBJECT

    static int failure_of(const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& error) {
            return static_cast<int>(error.kind());
        }
        return -1;
    }

private Q_SLOTS:
    void functions_give_spectra_and_figures() {
        const Engine engine;
        const Function f = Function::parse("2c", "hex");
        QCOMPARE(f.inputs().size(), 3U);
        QCOMPARE(engine.spectrum(f), (Integers{2, 2, 2, 2, -2, -2, 6, -2}));
        QCOMPARE(engine.spectrum(f, "haar"), (Integers{3, 1, -2, 1, 0, 0, -1, 0}));
        QCOMPARE(engine.analyze(f, {"weight", "degree"}), R"({"weight":3,"degree":3})");
        QCOMPARE(engine.sbox(Function::parse("present"), {"nonlinearity"}), R"({"nonlinearity":4})");
    }

    void tensors_keep_their_order_and_their_engine() {
        const Tensor tensor = Engine("cpu").from_integers({2, 3}, {1, 2, 3, 4, 5, 6}, Order::column_major);
        QCOMPARE(tensor.integers(), (Integers{1, 3, 5, 2, 4, 6}));
        QCOMPARE(tensor.map("v * 10 + i1").integers(), (Integers{10, 31, 52, 20, 41, 62}));
        QCOMPARE(Engine().ones({2}, Type::real).map("v / 4").reals(), (std::vector{0.25, 0.25}));
        QCOMPARE(Engine().from_booleans({2}, {true, false}).map("!v").integers(), (Integers{0, 1}));
    }

    void a_users_kernel_runs_in_batches() {
        const Kernel kernel{Type::integer,
                            "DEVICE Result element(Value value, i64 place) { return value + 2 * place; }",
                            [](const void* values, std::uint64_t first, std::uint64_t count, void* results) {
                                for (std::uint64_t i = 0; i < count; ++i) {
                                    static_cast<std::uint64_t*>(results)[i] =
                                        static_cast<const std::uint64_t*>(values)[i] + 2 * (first + i);
                                }
                            }};
        for (const char* device : {"cpu", "opencl"}) {
            const Tensor ones = Engine(device, 0, 8000).ones({7, 1001}, Type::integer);
            QCOMPARE(ones.map(kernel).integers(), ones.map("1 + 2 * i").integers());
            QCOMPARE(ones.map(kernel).integers().back(), 14013);
            QCOMPARE(failure_of([&] { (void)ones.map(Kernel{Type::real, "no C"}); }), 0);
        }
    }

    void failures_have_a_kind() {
        QCOMPARE(failure_of([] { (void)Function::parse("a &"); }), 0);
        QCOMPARE(failure_of([] { (void)Engine("abacus"); }), 0);
        QCOMPARE(failure_of([] { (void)Engine().from_reals({3}, {1.0}); }), 0);
        QCOMPARE(failure_of([] { (void)Function::parse("parity:99"); }), 1);
    }
};

LIST_SUITE(LibraryTest)
#include "library_test.moc"
