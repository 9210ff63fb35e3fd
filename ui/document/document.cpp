#include "ui/document/document.h"

#include "engine/io/read/input.h"

#include <QFile>

namespace dyadic::ui {
namespace {

/// The chosen output. A new wide source starts on its first output that fits a table.
Function evaluate(const Source& source, Recipe& recipe, bool isNew, const JobContext& job) {
    const std::size_t count = source.signature().outputs.size();
    for (recipe.output = std::min(recipe.output, count - 1);; ++recipe.output) {
        try {
            return evaluate_output(source, recipe.output, recipe.output_options, job);
        } catch (const LimitError&) {
            if (!isNew || !is_wide(source) || recipe.output + 1 == count) {
                throw;
            }
        }
    }
}

} // namespace

Document::Document(JobRunner& runner, QObject* parent) : QObject(parent), job_(runner, Lane::input) {}

void Document::openFile(const QString& path, const ReadOptions& options) {
    open({.name = QFile::encodeName(path).toStdString(), .read_options = options});
}

void Document::open(Recipe recipe, Origin origin) {
    wanted_ = {.recipe = std::move(recipe)};
    apply(origin);
}

void Document::setText(const QString& text, std::optional<Format> format) {
    open({.name = "Untitled",
          .content = std::make_shared<const std::string>(text.toStdString()),
          .read_options = {.format = format},
          .output = wanted_.recipe.output,
          .output_options = wanted_.recipe.output_options},
         Origin::editor);
}

void Document::selectOutput(std::size_t output) {
    wanted_.recipe.output = output;
    apply(Origin::command);
}

void Document::setOutputOptions(const OutputOptions& options) {
    wanted_.recipe.output_options = options;
    apply(Origin::command);
}

void Document::setValue(std::uint64_t point, TruthValue value) {
    if (wanted_.unedited != shown_.unedited) {
        return; // the table on screen is about to be replaced
    }
    Edit edit = edit_at(*shown_.function, shown_.recipe.output, point, value);
    std::vector<Edit>& edits = wanted_.recipe.edits;
    std::erase_if(edits, [&](const Edit& old) { return old.output == edit.output && old.inputs == edit.inputs; });
    edits.push_back(std::move(edit));
    apply(Origin::command);
}

void Document::complete(State& state, const JobContext& job) {
    Recipe& recipe = state.recipe;
    const bool isNew = !state.unedited;
    if (!recipe.content) {
        recipe.content = std::make_shared<const std::string>(load_file(recipe.name, job));
    }
    if (isNew) {
        Reading reading = read_text({recipe.name, *recipe.content}, recipe.read_options, job.part(0, 0));
        state.unedited = std::move(reading.source);
        state.readAs = reading.options;
    }
    state.source = with_edits(state.unedited, recipe.edits);
    state.function = std::make_shared<const Function>(evaluate(*state.source, recipe, isNew, job));
}

void Document::apply(Origin origin) {
    const auto work = [this, origin, wanted = wanted_](Worker& worker) {
        State state = wanted;
        complete(state, worker.job);
        return [this, origin, state] {
            const bool isNew = state.unedited != shown_.unedited;
            shown_ = wanted_ = state;
            if (isNew) {
                Q_EMIT opened(origin);
            }
            Q_EMIT changed();
        };
    };
    job_.start(tr("Reading"), work, [this, origin](const JobFailure& failure) {
        wanted_ = shown_;
        Q_EMIT failed(failure, origin);
    });
}

} // namespace dyadic::ui
