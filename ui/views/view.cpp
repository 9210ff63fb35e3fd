#include "ui/views/view.h"

#include "ui/qt_text.h"

#include <QGridLayout>
#include <QHideEvent>
#include <QToolButton>

namespace dyadic::ui {

View::View(Session& session)
    : session_(session),
      controls_(new QHBoxLayout),
      choices_(new QHBoxLayout),
      tools_(new QHBoxLayout),
      stage_(new QWidget),
      veil_(plainLabel("veil")),
      readout_(plainLabel("readout")),
      job_(session.runner(), Lane::device) {
    veil_->setAlignment(Qt::AlignCenter);
    veil_->setAutoFillBackground(true);
    veil_->setMargin(16);
    veil_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    readout_->setAlignment(Qt::AlignTop);
    readout_->setFixedHeight(2 * fontMetrics().lineSpacing());
    choices_->addStretch();
    controls_->addLayout(choices_, 1);
    controls_->addLayout(tools_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 0);
    layout->setSpacing(4);
    layout->addLayout(controls_);
    layout->addWidget(stage_, 1);
    layout->addWidget(readout_);
    setMinimumWidth(240); // the controls take two rows where one is too long

    grace_.setSingleShot(true);
    grace_.setInterval(graceMilliseconds);
    connect(&grace_, &QTimer::timeout, this, [this] { updateVeil(true); });
    connect(&session, &Session::changed, this, [this] {
        if (state_ == State::unknown || state_ == State::notice || !isUnaffected()) {
            invalidate();
        }
    });
    connect(&session, &Session::busyChanged, this, [this] { setState(state_); });
    connect(&session, &Session::marked, this, [this] {
        if (state_ == State::current) {
            showMarks();
        }
    });
    connect(&session.runner(), &JobRunner::settingsChanged, this, &View::invalidate);
}

void View::setContent(QWidget* content) {
    content_ = content;
    auto* layers = new QGridLayout(stage_);
    layers->setContentsMargins(0, 0, 0, 0);
    layers->addWidget(content, 0, 0);
    layers->addWidget(veil_, 0, 0);
    setFocusProxy(content);
}

void View::addChoice(QWidget* control) {
    choices_->insertWidget(choices_->count() - 1, control);
}

void View::addTool(QWidget* control) {
    tools_->addWidget(control);
}

QToolButton* View::addButton(const QString& text, const QString& tip, const std::function<void()>& act) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setObjectName(text);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    connect(button, &QToolButton::clicked, this, act);
    addTool(button);
    return button;
}

void View::addZoomButtons() {
    addButton("+", tr("Zoom in"), [this] { zoom(2); });
    addButton("−", tr("Zoom out"), [this] { zoom(0.5); });
    addButton(tr("All"), tr("Show everything"), [this] { showAll(); });
}

void View::resizeEvent(QResizeEvent* /*event*/) {
    const bool fits = choices_->sizeHint().width() + tools_->minimumSize().width() + 16 <= width();
    controls_->setDirection(fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void View::invalidate() {
    job_.drop();
    discard();
    setState(State::unknown);
    if (isVisible()) {
        refresh();
    }
}

void View::refresh() {
    if (session_.function()) {
        compute();
    } else {
        showNotice(tr("Type a function, open a file, or pick one in File > Gallery."));
    }
}

void View::showEvent(QShowEvent* /*event*/) {
    if (state_ == State::unknown) {
        refresh();
    }
}

void View::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) {
        invalidate(); // the cache keeps what there is room for
    }
}

void View::reveal() {
    wantsReveal_ = state_ != State::current;
    if (!wantsReveal_) {
        zoomToMarks();
    }
}

void View::start(const QString& title, const JobRunner::Work& work) {
    notice_ = tr("%1: computing…").arg(title);
    setState(State::busy);
    job_.start(title, work, [this](const JobFailure& failure) { showFailure(failure); });
}

void View::showReady(const QString& hint) {
    if (state_ == State::current) {
        return;
    }
    hint_ = hint;
    setState(State::current);
    sayHint();
    showMarks();
    if (std::exchange(wantsReveal_, false)) {
        zoomToMarks();
    }
}

void View::showNotice(const QString& text) {
    notice_ = text;
    wantsReveal_ = false;
    discard();
    setState(State::notice);
}

void View::showFailure(const JobFailure& failure) {
    showNotice(failure.cancelled ? tr("Cancelled. Press F5 to compute it again.") : failure.message);
}

bool View::requireBoolean() {
    if (!session_.function()->is_boolean()) {
        showNotice(tr("This view belongs to Boolean functions, and this is a vector of numbers."));
    }
    return session_.function()->is_boolean();
}

void View::say(const QString& text) {
    if (state_ == State::current) {
        readout_->setText(text);
    }
}

void View::setState(State state) {
    state_ = state;
    if (isCurrent() || state == State::notice) {
        grace_.stop();
    } else if (!grace_.isActive()) {
        grace_.start();
    }
    updateVeil(!isVisible());
    Q_EMIT stateChanged();
}

void View::updateVeil(bool isLate) {
    if (isCurrent()) {
        veil_->hide();
    } else if (isLate || state_ == State::notice || veil_->isVisible()) {
        QPalette colours = palette();
        QColor background = colours.color(QPalette::Base);
        background.setAlpha(state_ == State::notice ? 255 : 205);
        colours.setColor(QPalette::Window, background);
        veil_->setPalette(colours);
        veil_->setText(session_.current().isBusy() ? tr("Reading the function…") : notice_);
        veil_->show();
        if (state_ != State::current) {
            readout_->clear();
        }
    }
}

} // namespace dyadic::ui
