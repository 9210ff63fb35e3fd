#pragma once

#include "engine/backends/reference/reference_backend.h"
#include "engine/bench/conformance.h"

#include <QTest>

namespace dyadic::test {

inline void verify_conformance(Backend& backend, const ConformancePlan& plan, const JobContext& job = {}) {
    ReferenceBackend reference;
    const ConformanceReport report = check_conformance(backend, reference, plan, job);
    QVERIFY2(report.failures.empty(), joined(report.failures, "\n").substr(0, 3000).c_str());
    QVERIFY(report.passed >= 50 * plan.sizes.size());
}

} // namespace dyadic::test
