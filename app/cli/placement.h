#pragma once

namespace dyadic {
class Cluster;
}

namespace dyadic::cli {

/// Where this process stands among those of its job.
struct Placement {
    Cluster* cluster = nullptr;
    /// Among the ranks of its machine.
    int local_rank = 0;
    /// Its share of the cores that it may run on; 0 for all.
    int cores = 0;
};

} // namespace dyadic::cli
