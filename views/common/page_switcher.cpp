#include "views/common/page_switcher.h"

#include "views/common/text.h"
#include "views/common/widgets.h"

#include <QButtonGroup>
#include <QStackedWidget>

namespace warpline {

PageSwitcher::PageSwitcher() : buttons_(new QButtonGroup(this)), pages_(new QStackedWidget)
{
    QVBoxLayout* layout = makeTightLayout(this);
    strip_ = addToolStrip(layout);
    strip_->addStretch();
    layout->addWidget(pages_, 1);
    connect(buttons_, &QButtonGroup::idClicked, this, &PageSwitcher::switched);
}

void PageSwitcher::addPage(const char* name, const QString& title, QWidget* page)
{
    auto* button = new QToolButton;
    const auto number = static_cast<int>(buttons_->buttons().size());
    button->setObjectName(name);
    button->setText(withoutMnemonic(title));
    button->setToolTip(title);
    button->setProperty("page", true);
    button->setCheckable(true);
    button->setChecked(number == 0);
    button->setMinimumWidth(24);
    buttons_->addButton(button, number);
    strip_->insertWidget(number, button);
    if (pages_->indexOf(page) < 0) {
        pages_->addWidget(page);
    }
    if (number == 0) {
        setFocusProxy(button);
    }
    connect(button, &QToolButton::clicked, pages_, [this, page] { pages_->setCurrentWidget(page); });
}

void PageSwitcher::addTool(QWidget* tool, int stretch)
{
    strip_->insertWidget(strip_->count() - 1, tool, stretch);
}

void PageSwitcher::choose(int button)
{
    buttons_->button(button)->click();
}

int PageSwitcher::chosen() const
{
    return buttons_->checkedId();
}

} // namespace warpline
