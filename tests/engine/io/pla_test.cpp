#include "tests/support/functions.h"
#include "tests/support/suite.h"

using namespace dyadic;
using namespace dyadic::test;

class PlaTest : public QObject {
    Q_OBJECT

    static QString notes(std::string_view text) {
        return QString::fromStdString(joined(read(text)->signature().notes, " ") +
                                      joined(function_of(text).notes, " "));
    }

private Q_SLOTS:
    void each_type_reads_the_same_rows_its_own_way() {
        const auto as = [](const std::string& type) {
            return bits_of(".i 2\n.o 1\n.type " + type + "\n00 1\n10 0\n01 -\n11 ~\n");
        };
        QCOMPARE(as("f"), "1000");
        QCOMPARE(as("fd"), "10-0");
        QCOMPARE(as("fr"), "10--");
        QCOMPARE(as("fdr"), "10--");
        QCOMPARE(as("r"), "1011");
        QCOMPARE(as("dr"), "10-1");
        QCOMPARE(bits_of(".i 2\n.o 1\n.type esop\n1- 1\n-1 1\n-- 1\n-- 0"), "1001");
    }

    void the_body_is_a_stream_of_symbols() {
        for (const char* text :
             {".i 3\n.o 2\n1-0 10\n011 11\n.e\nnot read", ".i 3\r\n.o 2\r\n\r\n1 - 0|1 0\r\n01\r\n111",
              "My title 2\n-----\n.I 3\n.O 2\n.unknown x\n.phase 00\n120 43# note\n011\t44\n.END",
              "\ufeff.o 2\r.i 3\r1-0,10\r011;11\r"}) {
            QCOMPARE(bits_of(text), "01010010 00000010");
        }
        QCOMPARE(bits_of(".i 0\n.o 2\n10\n"), "1 0");
    }

    void names_may_be_short_shared_or_continued() {
        const SourcePointer source = read(".i 3\n.o 2\n.ilb a b\nc\n.ob a\n111 11\n");
        QCOMPARE(source->signature().inputs, (std::vector<std::string>{"a", "b", "c"}));
        QCOMPARE(source->signature().outputs, (std::vector<std::string>{"a", "y1"}));
    }

    void doubtful_files_get_a_note() {
        const std::string overlap = ".i 2\n.o 1\n-1 1\n11 -\n";
        QCOMPARE(bits_of(overlap), "001-");
        VERIFY_CONTAINS(notes(overlap), "both on and don't-care");
        VERIFY_CONTAINS(notes(".i 1\n.o 1\n#.phase 0\n1 1"), "complemented");
        VERIFY_CONTAINS(notes(".i 1\n.o 1\n.p 2\n1 1"), "announces 2 cubes");
        QCOMPARE(notes(".i 1\n.o 1\n.p 1\n1 1"), "");
    }

    void a_wide_file_gives_each_output_its_own_variables() {
        const std::string text = ".i 60\n.o 2\n0" + std::string(58, '-') + "1 10\n" + std::string(60, '1') + " 01\n";
        QCOMPARE(function_of(text).variables, (std::vector<std::string>{"x0", "x59"}));
        QCOMPARE(bits_of(function_of(text)), "0010");
        VERIFY_CONTAINS(refusal([&] { function_of(text, {}, 1); }), "reads more than the 40 variables");
    }

    void errors_name_the_line() {
        VERIFY_CONTAINS(refusal_of(".i 2\n.o 1\n.type fr\n1- 1\n00 0\n-1 0\n"),
                        "input:6: output 'y0' is off here, at a point where line 4");
        VERIFY_CONTAINS(refusal_of(".i 2\n.o 1\n11 1\n1 1\n00 1\n01 1\n"), "input:4:1: this cube");
        VERIFY_CONTAINS(refusal_of(".i 2\n.o 1\n1? 1\n"), "input:3:2: '?'");
        VERIFY_CONTAINS(refusal_of("11 1\n.i 2\n.o 1\n"), "input:1:1: a cube comes before");
        VERIFY_CONTAINS(refusal_of(".i 2\n"), "no .o line");
        VERIFY_CONTAINS(refusal_of(".i 2\n.o 1\n.type q\n"), "input:3:7");
        VERIFY_CONTAINS(refusal_of(".i 99999999999\n.o 1\n"), "too large");
        for (const std::string keyword : {".mv", ".symbolic", ".kiss", ".pair"}) {
            VERIFY_CONTAINS(refusal_of(".i 2\n.o 1\n" + keyword + " 1\n"), QString::fromStdString(keyword));
        }
    }
};

LIST_SUITE(PlaTest)
#include "pla_test.moc"
