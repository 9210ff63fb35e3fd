#pragma once

#include "engine/io/workspace.h"
#include "ui/document/job_runner.h"

namespace dyadic::ui {

/// The function that the window shows. Every change is worked out in the background, and takes effect only if it
/// succeeds, so the last good function always stays.
class Document : public QObject {
    Q_OBJECT

public:
    /// Who asked for a change; errors go back to them.
    enum class Origin { editor, command };

    explicit Document(JobRunner& runner, QObject* parent = nullptr);

    /// What the shown function was made from.
    const Recipe& recipe() const { return shown_.recipe; }
    /// The recipe's read options, with the reader's own choices filled in.
    const ReadOptions& readAs() const { return shown_.readAs; }
    /// With the edits. Both are null until something is open.
    const SourcePointer& source() const { return shown_.source; }
    const std::shared_ptr<const Function>& function() const { return shown_.function; }

    /// The workspace that the function was opened from or saved to; the path is empty if there is none.
    const QString& workspacePath() const { return shown_.workspacePath; }
    /// The workspace as it would be saved. Its other functions stay as they were.
    Workspace workspaceWith(std::vector<SpectrumView> views, SpectrumKind shown) const;
    /// Stays the same through typing and edits, and changes when something else is opened.
    std::uint64_t identity() const { return shown_.identity; }
    void markSaved(std::uint64_t identity, const QString& path, const Workspace& workspace);
    /// Whether there is typed text or an edit that no file holds.
    bool isModified() const;

    /// Whether the latest typed text has an error, and so is not the function's.
    bool hasRejectedText() const { return hasRejectedText_; }

    void open(Recipe recipe);
    /// Replaces the text, and with it any edits to the table.
    void setText(const QString& text, std::optional<Format> format);
    void selectOutput(std::size_t output);
    void setOutputOptions(const OutputOptions& options);
    void setValue(std::uint64_t point, TruthValue value);

Q_SIGNALS:
    /// The text is another one. `changed` follows.
    void opened(dyadic::ui::Document::Origin origin);
    void changed();
    void saved();
    /// A workspace has opened, with these views.
    void viewsRestored(const dyadic::OpenFunction& function);
    void failed(const dyadic::ui::JobFailure& failure, dyadic::ui::Document::Origin origin);

private:
    struct State {
        Recipe recipe;
        ReadOptions readAs;
        SourcePointer unedited; // null while the text is still to be read
        SourcePointer source;
        std::shared_ptr<const Function> function;
        std::uint64_t identity = 0; // the same until something else is opened
        bool isElsewhere = false;   // what was opened is a file or an example, so it cannot be lost
        QString workspacePath;
        Workspace workspace{{OpenFunction()}}; // its current function is as it was opened or last saved
    };

    /// Returns whether it opened a workspace.
    static bool complete(State& state, const JobContext& job);
    void apply(Origin origin);

    std::uint64_t lastIdentity_ = 0;
    bool hasRejectedText_ = false;
    State shown_;
    State wanted_; // what the running job makes; further changes add to it
    JobSlot job_;
};

} // namespace dyadic::ui
