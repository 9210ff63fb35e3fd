#include "ui/document/document.h"

#include "engine/io/read/input.h"

#include <QFileInfo>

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

Workspace Document::workspaceWith(std::vector<SpectrumView> views, SpectrumKind shown) const {
    Workspace workspace = shown_.workspace;
    Recipe recipe = shown_.recipe;
    recipe.read_options = shown_.readAs; // a later version may guess differently
    workspace.functions[workspace.current] = {std::move(recipe), shown, std::move(views)};
    return workspace;
}

void Document::markSaved(std::uint64_t identity, const QString& path, const Workspace& workspace) {
    for (State* state : {&shown_, &wanted_}) {
        if (state->identity == identity) {
            state->workspacePath = path;
            state->workspace = workspace;
        }
    }
    Q_EMIT saved();
}

bool Document::isModified() const {
    const Recipe& stored = shown_.workspace.functions[shown_.workspace.current].recipe;
    return stored.content != shown_.recipe.content || stored.edits != shown_.recipe.edits;
}

void Document::open(Recipe recipe) {
    const bool isSameText = recipe.content && recipe.content == shown_.recipe.content; // with other import options
    wanted_ = isSameText ? shown_
                         : State{.identity = ++lastIdentity_,
                                 .isElsewhere = !recipe.content || *recipe.content == recipe.name};
    wanted_.unedited.reset();
    wanted_.recipe = std::move(recipe);
    apply(Origin::command);
}

void Document::setText(const QString& text, std::optional<Format> format) {
    // How digits are read stays, so that changing one does not change the meaning of the rest.
    const ReadOptions old = format == shown_.recipe.read_options.format ? shown_.recipe.read_options : ReadOptions();
    wanted_ = shown_;
    wanted_.unedited.reset();
    wanted_.recipe = {.name = "Untitled",
                      .content = std::make_shared<const std::string>(text.toStdString()),
                      .read_options = {.format = format,
                                       .numbers_as = old.numbers_as,
                                       .hex_order = old.hex_order,
                                       .radix = old.radix,
                                       .layout = old.layout},
                      .output = shown_.recipe.output,
                      .output_options = shown_.recipe.output_options};
    apply(Origin::editor);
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

bool Document::complete(State& state, const JobContext& job) {
    Recipe& recipe = state.recipe;
    const bool isNew = !state.unedited;
    bool isWorkspace = false;
    if (isNew) {
        load_content(recipe, job);
        Reading reading = read_text({recipe.name, *recipe.content}, recipe.read_options, job.part(0, 0));
        state.unedited = std::move(reading.source);
        state.readAs = reading.options;
        if (reading.workspace) {
            isWorkspace = true;
            state.workspacePath = QFileInfo::exists(QFile::decodeName(recipe.name.c_str()))
                                      ? QFile::decodeName(recipe.name.c_str())
                                      : QString();
            state.workspace = std::move(*reading.workspace);
            recipe = state.workspace.functions[state.workspace.current].recipe;
        } else if (Recipe& stored = state.workspace.functions[state.workspace.current].recipe;
                   !stored.content && state.isElsewhere) {
            stored = recipe;
        }
    }
    state.source = with_edits(state.unedited, recipe.edits);
    state.function = std::make_shared<const Function>(evaluate(*state.source, recipe, isNew, job));
    return isWorkspace;
}

void Document::apply(Origin origin) {
    const auto work = [this, origin, wanted = wanted_](Worker& worker) {
        State state = wanted;
        const bool isWorkspace = complete(state, worker.job);
        return [this, origin, state, isWorkspace] {
            const bool isNew = state.unedited != shown_.unedited;
            State next = state;
            if (!isWorkspace && next.identity == shown_.identity) { // a save may have ended meanwhile
                next.workspacePath = shown_.workspacePath;
                next.workspace = shown_.workspace;
            }
            shown_ = wanted_ = next;
            if (isNew) {
                hasRejectedText_ = false;
                Q_EMIT opened(origin);
            }
            Q_EMIT changed();
            if (isWorkspace) {
                Q_EMIT viewsRestored(state.workspace.functions[state.workspace.current]);
            }
        };
    };
    job_.start(tr("Reading"), work, [this, origin](const JobFailure& failure) {
        wanted_ = shown_;
        hasRejectedText_ |= origin == Origin::editor;
        Q_EMIT failed(failure, origin);
    });
}

} // namespace dyadic::ui
