#pragma once

#include "engine/analysis/spectral_profile.h"
#include "engine/analysis/spectrum.h"
#include "engine/analysis/table_structure.h"
#include "engine/analysis/walsh_summary.h"

namespace dyadic {

/// The work that the figures of one Boolean function share. Each part is computed at its first use, in the +-1
/// encoding. A Walsh spectrum that does not fit, or that a team shares, is summarised slice by slice.
class FunctionAnalysis {
public:
    /// `table` must outlive it.
    FunctionAnalysis(const Team& team, const TruthTable& table, Algorithm algorithm, JobContext job);

    const TruthTable& table() const { return table_; }
    int variables() const { return table_.variables(); }
    std::int64_t points() const { return static_cast<std::int64_t>(table_.size()); }
    const JobContext& job() const { return job_; }
    void set_job(JobContext job) { job_ = std::move(job); }

    /// Takes a Walsh spectrum that is on the backend already, and that outlives the analysis.
    void use_walsh(BufferView spectrum);
    /// Takes the summary of a spectrum that comes in slices.
    void use_summary(std::shared_ptr<const WalshSummary> summary);
    /// Computes the spectrum now, or all of these parts in one pass over its slices.
    void prepare(SummaryParts parts);
    bool leads() const { return team_.leads(); }
    bool is_sliced() const { return is_sliced_; }

    Profile walsh_profile();
    Profile autocorrelation_profile();
    const Distribution& walsh_distribution();
    [[nodiscard]] Distribution autocorrelation_distribution();
    const std::vector<Edges>& edges();

    /// The largest |W|. Unless the spectrum is at hand already, it is not stored.
    [[nodiscard]] std::int64_t linearity();
    bool has_walsh() const { return walsh_.count != 0 || (summary_ && summary_->parts.profile); }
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
    BufferView walsh();
    const Spectrum& autocorrelation();
    const WalshSummary& summary(SummaryParts parts);

    Team team_;
    Backend& backend_;
    const TruthTable& table_;
    Algorithm algorithm_;
    JobContext job_;
    bool is_sliced_;
    // Each is empty until it is computed.
    Buffer bits_;
    Buffer own_walsh_;
    BufferView walsh_;
    std::shared_ptr<const WalshSummary> summary_;
    std::unique_ptr<Spectrum> autocorrelation_;
    std::vector<WeightClass> walsh_profile_;
    std::vector<WeightClass> autocorrelation_profile_;
    Distribution walsh_distribution_;
    std::vector<Edges> edges_;
};

// The same steps for a batch of packed tables on a device.

/// The backend on which all three fit.
[[nodiscard]] Backend& backend_for_analyses(Backend& device, Shape shape, Algorithm algorithm, const JobContext& job);

[[nodiscard]] Buffer walsh_spectra(Backend& backend, Shape shape, BufferView bits, Algorithm algorithm,
                                   const JobContext& job);
[[nodiscard]] Buffer autocorrelations(Backend& backend, Shape shape, BufferView walsh, Algorithm algorithm,
                                      const JobContext& job);
[[nodiscard]] std::vector<int> algebraic_degrees(Backend& backend, Shape shape, BufferView bits, Algorithm algorithm,
                                                 const JobContext& job);

} // namespace dyadic
