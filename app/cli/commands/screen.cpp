#include "app/cli/candidate_feed.h"
#include "app/cli/commands/commands.h"
#include "app/cli/team_options.h"
#include "app/cli/terminal.h"

#include <fmt/core.h>

#include "engine/compute/team_units.h"
#include <unistd.h>

namespace dyadic::cli {
namespace {

class ScreenCommand final : public Command {
public:
    explicit ScreenCommand(const Placement& placement) : compute_(placement) {}

    void declare(Options& options) override {
        feed_.declare(options);
        shortlist_.declare(options);
        compute_.declare_team(options);
        options.group("Result");
        options.flag("--jsonl,--json", "Write JSON Lines, and not CSV", as_json_);
        options.text("-o", "FILE", "Write to a .csv or .jsonl file", path_);
    }

    ExitStatus run() override {
        const std::string extension = extension_of(path_);
        if (!as_json_ && !extension.empty() && extension != "csv" && extension != "jsonl") {
            throw InputError("this command cannot write ." + extension, "Use .csv or .jsonl", {path_});
        }
        as_json_ |= extension == "jsonl";
        compute_.require_readable(feed_.path());
        const JobContext job = compute_.start_team_job();
        report(feed_.start(job));
        write_file(compute_.leads() ? path_ : "/dev/null", [&](Output& output) {
            shortlist_.start(feed_.holds_boxes(), output, as_json_);
            compute_.run_team(feed_.workload(), job, [&](const Team& team) { screen(team, job); });
            clear_progress();
            shortlist_.finish();
        });
        if (with_dont_cares_ != 0) {
            say(fmt::format("note: In {}, don't-cares count as {:d} (--dont-care).",
                            counted(with_dont_cares_, "candidate"), feed_.dont_care_value()));
        }
        return bad_lines_ == 0 ? done : partly_refused;
    }

private:
    void report(std::span<const std::string> problems) {
        std::ranges::for_each(problems, say);
        bad_lines_ += problems.size();
    }

    void resume(const Team& team, const JobContext& job) {
        const nlohmann::json state = team.begin([this] { return "screen " + feed_.key() + " " + shortlist_.key(); });
        shortlist_.resume(state, team.leads() ? compute_.checkpoint_path() : std::nullopt);
        if (state.is_null()) {
            return;
        }
        // Version 1 counted units, which all had the first one's length.
        done_ = state.contains("units") ? state["units"].get<std::uint64_t>() * feed_.unit_length()
                                        : state.at("done").get<std::uint64_t>();
        for (std::uint64_t left = done_, skipped = 1; left != 0 && skipped != 0; left -= skipped, job.check()) {
            skipped = feed_.next(left).count;
        }
        with_dont_cares_ = state.value("with_dont_cares", std::uint64_t{0});
        bad_lines_ = state.at("bad_lines");
        if (bad_lines_ != 0) {
            say("note: The run that made the checkpoint reported " + counted(bad_lines_, "bad line") + ".");
        }
    }

    /// After a device has failed, a second call goes on with the units that were left.
    void screen(const Team& team, const JobContext& job) {
        if (team.keeps_progress()) {
            resume(team, job);
        }
        clear_progress(path_ == "-" && shortlist_.writes_at_once() && isatty(STDOUT_FILENO) != 0);
        while (!shortlist_.is_full() && fill_round(team.size() == 1 ? 1 : 4 * team.size())) {
            screen_round(team, job);
            job.report(feed_.progress());
        }
        record(team, true);
    }

    /// A unit that was cut short ends the round, and what follows it is dealt out again.
    void screen_round(const Team& team, const JobContext& job) {
        std::size_t whole_units = 0;
        std::optional<std::uint64_t> cut_at;
        std::uint64_t greatest_cost = 0;
        team.share<ScreenedUnit>(
            round_.size(),
            [&](Backend& backend, std::uint64_t unit, const JobContext& step) {
                return feed_.screen(backend, round_[unit], shortlist_, compute_.algorithm(), step);
            },
            [&](ScreenedUnit screened) {
                if (cut_at) {
                    return;
                }
                take(screened);
                record(team, false);
                greatest_cost = std::max(greatest_cost, screened.cost);
                if (screened.count < round_[whole_units].count) {
                    cut_at = screened.count;
                } else {
                    ++whole_units;
                }
            },
            job.unwatched());
        cut_at ? feed_.take_back(std::span(round_).subspan(whole_units), *cut_at) : feed_.adapt_to(greatest_cost);
        round_.clear();
    }

    void record(const Team& team, bool is_last) {
        team.record(
            [this] {
                nlohmann::json state = shortlist_.state();
                state.update({{"done", done_}, {"bad_lines", bad_lines_}, {"with_dont_cares", with_dont_cares_}});
                return state;
            },
            is_last);
    }

    bool fill_round(std::size_t units) {
        while (round_.size() < units) {
            CandidateUnit unit = feed_.next();
            if (unit.count == 0) {
                break;
            }
            round_.push_back(std::move(unit));
        }
        return !round_.empty();
    }

    void take(ScreenedUnit& screened) {
        if (!shortlist_.is_full()) { // a larger team gets further, and must say no more than one device would
            report(screened.problems);
            with_dont_cares_ += screened.with_dont_cares;
        }
        for (Scored& candidate : screened.kept) {
            shortlist_.add(std::move(candidate));
        }
        done_ += screened.count;
    }

    TeamOptions compute_;
    CandidateFeed feed_;
    Shortlist shortlist_;
    std::string path_ = "-";
    bool as_json_ = false;

    std::vector<CandidateUnit> round_;
    std::uint64_t done_ = 0; // lines or random candidates, from the first candidate on
    std::uint64_t with_dont_cares_ = 0;
    std::uint64_t bad_lines_ = 0;
};

} // namespace

CommandEntry screen_command(const Placement& placement) {
    return {"screen", "Score, filter and rank many functions or S-boxes", std::make_unique<ScreenCommand>(placement)};
}

} // namespace dyadic::cli
