#pragma once

#include "engine/analysis/spectral_profile.h"
#include "engine/analysis/spectrum.h"
#include "engine/analysis/table_structure.h"
#include "engine/analysis/value_statistics.h"

namespace dyadic {

/// The work that the figures of one Boolean function share. Each part is computed at its first use, in the +-1
/// encoding, and a part that does not fit throws LimitError.
class FunctionAnalysis {
public:
    /// `table` must outlive it.
    FunctionAnalysis(Backend& backend, const TruthTable& table, Algorithm algorithm, JobContext job)
        : backend_(backend), table_(table), algorithm_(algorithm), job_(std::move(job)) {}

    const TruthTable& table() const { return table_; }
    int variables() const { return table_.variables(); }
    std::int64_t points() const { return static_cast<std::int64_t>(table_.size()); }
    const JobContext& job() const { return job_; }
    void set_job(JobContext job) { job_ = std::move(job); }

    /// Takes a Walsh spectrum that is on the backend already, and that outlives the analysis.
    void use_walsh(BufferView spectrum) { walsh_ = spectrum; }

    BufferView walsh();
    BufferView autocorrelation();
    Profile walsh_profile();
    Profile autocorrelation_profile();
    const Distribution& walsh_distribution();
    [[nodiscard]] Distribution autocorrelation_distribution();
    const std::vector<Edges>& edges();

    /// The largest |W|. Unless the spectrum is at hand already, it is not stored.
    [[nodiscard]] std::int64_t linearity();
    bool has_walsh() const { return walsh_.count != 0; }
    [[nodiscard]] int degree();
    /// W at 1, 2, 4, ...
    [[nodiscard]] IntegerVector first_order_walsh();
    [[nodiscard]] std::vector<Peak> best_approximations(std::uint64_t count);
    /// A basis of the shifts a for which f(x) + f(x xor a) is constant.
    [[nodiscard]] std::vector<Peak> linear_structures();
    /// The function that is 1 where W is negative. For a bent function, that is its dual.
    [[nodiscard]] TruthTable walsh_signs();

private:
    Shape shape() const { return {variables()}; }
    BufferView bits();

    Backend& backend_;
    const TruthTable& table_;
    Algorithm algorithm_;
    JobContext job_;
    // Each is empty until it is computed.
    Buffer bits_;
    Buffer own_walsh_;
    BufferView walsh_;
    Buffer autocorrelation_;
    std::vector<WeightClass> walsh_profile_;
    std::vector<WeightClass> autocorrelation_profile_;
    Distribution walsh_distribution_;
    std::vector<Edges> edges_;
};

// The same steps for a batch of packed tables on a device.

[[nodiscard]] Buffer walsh_spectra(Backend& backend, Shape shape, BufferView bits, Algorithm algorithm,
                                   const JobContext& job);
[[nodiscard]] Buffer autocorrelations(Backend& backend, Shape shape, BufferView walsh, Algorithm algorithm,
                                      const JobContext& job);
[[nodiscard]] std::vector<int> algebraic_degrees(Backend& backend, Shape shape, BufferView bits, Algorithm algorithm,
                                                 const JobContext& job);

} // namespace dyadic
