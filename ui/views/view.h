#pragma once

#include "ui/document/session.h"

#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QLabel;
class QToolButton;

namespace dyadic::ui {

/// Something that is computed from the current function, only while it is visible. It has a row of controls, the
/// content, and a line of words below. Content that is missing or out of date lies under a veil that says why.
class View : public QWidget {
    Q_OBJECT

public:
    explicit View(Session& session);

    bool isCurrent() const { return state_ == State::current && !session_.current().isBusy(); }
    /// Discards the result, and computes it again if the view is visible.
    void invalidate();
    /// Zooms in on the document's marks, as soon as there is a result.
    void reveal();

    /// What an export draws; null if the content is no plot.
    virtual QWidget* plot() const { return content_; }
    virtual void zoom(double /*factor*/) {}
    virtual void showAll() {}
    virtual void nextPeak() {}
    virtual void askForIndex() {}

Q_SIGNALS:
    void stateChanged();

protected:
    /// There is a function. It must end in `start`, `showReady` or `showNotice`.
    virtual void compute() = 0;
    /// Lets go of the result's memory.
    virtual void discard() {}
    virtual void showMarks() {}
    virtual void zoomToMarks() {}
    /// Whether the result still holds after a change of the function.
    virtual bool isUnaffected() const { return false; }

    Session& session() const { return session_; }
    Document& document() const { return session_.current(); }
    void setContent(QWidget* content);
    void addChoice(QWidget* control);
    void addTool(QWidget* control);
    QToolButton* addButton(const QString& text, const QString& tip, const std::function<void()>& act);
    void addZoomButtons();

    void start(const QString& title, const JobRunner::Work& work);
    /// `hint` is what the line below says while nothing is pointed at.
    void showReady(const QString& hint);
    void showNotice(const QString& text);
    void showFailure(const JobFailure& failure);
    void say(const QString& text);
    void sayHint() { say(hint_); }
    /// Returns whether there is a Boolean function, and else says so.
    bool requireBoolean();

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    enum class State { unknown, busy, current, notice };

    void refresh();
    void setState(State state);
    void updateVeil(bool isLate);

    Session& session_;
    QBoxLayout* controls_;
    QBoxLayout* choices_;
    QBoxLayout* tools_;
    QWidget* stage_;
    QWidget* content_ = nullptr;
    QLabel* veil_;
    QLabel* readout_;
    QString hint_;
    QString notice_;
    State state_ = State::unknown;
    bool wantsReveal_ = false;
    QTimer grace_;
    JobSlot job_;
};

} // namespace dyadic::ui
