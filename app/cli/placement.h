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
    int local_ranks = 1;
};

} // namespace dyadic::cli
