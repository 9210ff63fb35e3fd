#pragma once

// A test program holds many QtTest suites, and its first argument names the one to run.

#include <QTest>

namespace dyadic::test {

template <class Suite>
QObject* make_suite() {
    return new Suite;
}

/// Lists a suite under its file's name, without the extension.
bool list_suite(const char* file, QObject* (*make)()) noexcept;

} // namespace dyadic::test

#define LIST_SUITE(Suite)                                                                                              \
    const bool is_listed_##Suite = dyadic::test::list_suite(__FILE__, dyadic::test::make_suite<Suite>);
