#include "views/common/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>

namespace warpline {
namespace {

const Theme darkTheme{.dark = true,
                      .window = 0x16181d,
                      .base = 0x1e2127,
                      .raised = 0x272b33,
                      .border = 0x383d47,
                      .text = 0xdfe3ea,
                      .faintText = 0x939bab,
                      .accent = 0x56b4e9,
                      .onAccent = 0x10161c,
                      .selected = 0x27404f,
                      .warning = 0xe6a823,
                      .good = 0x3cc79b,
                      .keyword = 0xc795e8,
                      .type = 0x6cc1ee,
                      .literal = 0xe8ab6b,
                      .string = 0x9ccc83,
                      .directive = 0xe58f9a};
const Theme lightTheme{.dark = false,
                       .window = 0xe2e5ea,
                       .base = 0xffffff,
                       .raised = 0xf2f4f7,
                       .border = 0xcdd2da,
                       .text = 0x1d222b,
                       .faintText = 0x5f6879,
                       .accent = 0x0b72b5,
                       .onAccent = 0xffffff,
                       .selected = 0xd7eaf8,
                       .warning = 0x96600a,
                       .good = 0x0a7d5a,
                       .keyword = 0x8630b8,
                       .type = 0x0b64a0,
                       .literal = 0xa5520a,
                       .string = 0x2f7a20,
                       .directive = 0xb03049};
const Theme* current = &lightTheme;

constexpr const char* styleSheet = R"css(
QMenuBar, QStatusBar { background: @raised; }
QMenuBar::item { padding: 4px 10px; background: transparent; }
QMenuBar::item:selected, QMenu::item:selected { background: @selected; color: @text; }
QMenu { background: @raised; border: 1px solid @border; padding: 4px; }
QMenu::item { padding: 4px 24px 4px 10px; border-radius: 3px; }
QMenu::icon, QMenu::indicator { margin-left: 8px; }
QMenu::item:disabled { color: @faint; }
QMenu::separator { height: 1px; background: @border; margin: 4px 6px; }
QStatusBar QLabel, QLabel[faint="true"] { color: @faint; }
QStatusBar QLabel { padding: 0 6px; }
QStatusBar::item { border: 0; }
QProgressBar { background: @border; border: 0; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
QToolBar { background: @window; border: 0; padding: 4px 6px; spacing: 6px; }
QPushButton { background: @raised; border: 1px solid @border; border-radius: 4px; padding: 5px 14px; }
QPushButton:hover, QPushButton:focus { border-color: @accent; }
QPushButton[primary="true"] { background: @accent; border-color: @accent; color: @onAccent; font-weight: 600; }
QPushButton[primary="true"]:focus { border-color: @text; }
QPushButton:disabled { background: @raised; border-color: @border; color: @faint; }
QPushButton::menu-indicator { width: 0; }
QToolBar QPushButton { padding: 4px 10px; }
#paletteButton { background: @base; color: @faint; }
#rangeChip { background: @selected; border-color: @accent; }
#toolStrip { background: @base; }
#toolStrip QLineEdit, #toolStrip QComboBox { padding: 1px 4px; }
#toolStrip QPushButton, QStatusBar QPushButton, #banner QPushButton { padding: 2px 10px; }
QToolButton { border: 1px solid transparent; border-radius: 3px; padding: 1px; color: @faint; }
QToolButton:hover { background: @selected; color: @text; }
QToolButton[page="true"] { padding: 1px 6px; }
QToolButton[page="true"]:checked { background: @selected; color: @text; }
QToolButton:focus { border-color: @accent; }
QTabBar QToolButton, #openInEditor { background: @raised; padding: 0; }
QComboBox { background: @raised; border: 1px solid @border; border-radius: 4px; padding: 3px 6px; }
QComboBox:focus, QComboBox:hover { border-color: @accent; }
QComboBox::drop-down { border: 0; width: 20px; }
QComboBox::down-arrow { image: url(:/icons/unfold.png); width: 12px; height: 12px; }
QComboBox QAbstractItemView { background: @raised; selection-background-color: @selected; }
QLineEdit, QPlainTextEdit[field="true"] { background: @base; border: 1px solid @border; border-radius: 4px; padding: 4px 6px; }
QLineEdit:focus, QPlainTextEdit[field="true"]:focus { border-color: @accent; }
QLineEdit:disabled { color: @faint; }
QDialog, #welcome, #paneTitle { background: @raised; }
#welcome QListWidget { background: @base; border: 1px solid @border; border-radius: 6px; padding: 6px; }
#welcome QListWidget:focus { border-color: @accent; }
QDockWidget { background: @faint; }
QDockWidget > QWidget { background: @base; }
#commandPalette { border: 1px solid @border; }
#commandPalette QListWidget { background: @base; padding: 4px; }
#title { font-size: 22pt; font-weight: 600; }
#heading { font-weight: 600; }
#figures { font-size: 11.5pt; font-weight: 600; }
#loss { color: @warning; }
#loss[good="true"] { color: @faint; }
QTabBar { background: @raised; qproperty-drawBase: 0; qproperty-expanding: 0; outline: 0; }
QTabBar::tab, #paneName { background: transparent; color: @faint; padding: 5px 10px; border: 0; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: @text; }
QTabBar::tab:selected, #paneName { color: @text; border-bottom-color: @accent; }
QTabBar::tab:selected:focus { background: @selected; }
#designViews { background: transparent; }
#designViews::tab { border: 0; border-radius: 4px; padding: 3px 10px; margin-right: 2px; }
#designViews::tab:selected { background: @selected; }
#documents { background: transparent; }
#documents::tab { border: 0; border-radius: 4px; padding: 5px 8px; margin-right: 2px; }
#documents::tab:selected { background: @selected; }
#documents QToolButton { background: transparent; }
QSplitter::handle, QMainWindow::separator { background: @window; width: 4px; height: 4px; }
QSplitter::handle:hover, QMainWindow::separator:hover { background: @accent; }
QHeaderView { background: @base; }
QHeaderView::section { background: @base; color: @faint; border: 0; border-bottom: 1px solid @border; padding: 4px 6px; }
QTableView, QTreeView, QListView { border: 0; outline: 0; }
QTableView, QTreeView, #hostSource, #kernelSource { border: 0; border-left: 2px solid @base; }
QTableView:focus, QTreeView:focus, #hostSource:focus, #kernelSource:focus { border-left-color: @accent; }
QLabel#remark { background: @base; color: @faint; padding: 6px 10px; }
#banner { background: @raised; border-left: 3px solid @warning; }
QLabel#warnings { color: @warning; }
QLabel#problem { color: @warning; }
QSpinBox { background: @base; border: 1px solid @border; border-radius: 4px; padding: 1px 4px; }
QSpinBox:focus { border-color: @accent; }
QSlider::groove:horizontal { background: @border; height: 4px; border-radius: 2px; }
QSlider::sub-page:horizontal { background: @accent; border-radius: 2px; }
QSlider::handle:horizontal { background: @text; width: 12px; margin: -4px 0; border-radius: 6px; }
QSlider::handle:horizontal:focus { background: @accent; }
#page { background: @base; }
#occupancyPercent { color: @warning; font-size: 18pt; font-weight: 600; }
#adviceCard { background: @raised; border: 1px solid @raised; border-radius: 6px; }
#adviceCard:hover, #adviceCard:focus { border-color: @border; }
#adviceCard[current="true"] { border-color: @accent; }
#adviceCard QPushButton { background: @base; padding: 3px 10px; }
#adviceCard #sourceLink { background: transparent; border: 0; color: @accent; padding: 3px 0; }
#adviceCard #sourceLink:hover, #adviceCard #sourceLink:focus { text-decoration: underline; }
#adviceTitle { font-weight: 600; }
#basis { color: @warning; border: 1px solid @warning; border-radius: 8px; padding: 0 4px; font-size: 8pt; }
#basis[good="true"], #occupancyPercent[good="true"] { color: @good; border-color: @good; }
QToolTip { background: @raised; color: @text; border: 1px solid @border; padding: 4px; }
QScrollBar { background: @base; border: 0; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @border; border-radius: 3px; margin: 2px; min-width: 24px; min-height: 24px; }
QScrollBar::handle:vertical { min-width: 0; }
QScrollBar::handle:horizontal { min-height: 0; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QAbstractScrollArea::corner { background: @base; }
)css";

QPalette paletteOf(const Theme& colours)
{
    QPalette palette(colours.raised, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.faintText);
    }
    palette.setColor(QPalette::Base, colours.base);
    palette.setColor(QPalette::Highlight, colours.selected);
    palette.setColor(QPalette::PlaceholderText, colours.faintText);
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

} // namespace

const Theme& theme()
{
    return *current;
}

void applyTheme(const QString& name)
{
    static const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    current = name == "dark" || (name != "light" && systemIsDark) ? &darkTheme : &lightTheme;
    QApplication::setStyle("Fusion");
    if (QFontDatabase::hasFamily("Inter")) {
        QFont font("Inter");
        font.setPointSizeF(9.5);
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteOf(*current));
    QString sheet = styleSheet;
    for (const auto& [variable, colour] : {std::pair{"@window", current->window},
                                           {"@base", current->base},
                                           {"@raised", current->raised},
                                           {"@border", current->border},
                                           {"@text", current->text},
                                           {"@faint", current->faintText},
                                           {"@accent", current->accent},
                                           {"@onAccent", current->onAccent},
                                           {"@selected", current->selected},
                                           {"@warning", current->warning},
                                           {"@good", current->good}}) {
        sheet.replace(variable, colour.name());
    }
    qApp->setStyleSheet(sheet);
}

QColor blend(const QColor& colour, const QColor& background, float strength)
{
    const auto mixed = [strength](float front, float back) { return (front * strength) + (back * (1 - strength)); };
    return QColor::fromRgbF(mixed(colour.redF(), background.redF()), mixed(colour.greenF(), background.greenF()),
                            mixed(colour.blueF(), background.blueF()));
}

QFont codeFont()
{
    QFont font = QFontDatabase::hasFamily("JetBrains Mono") ? QFont("JetBrains Mono")
                                                            : QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF() - 0.5);
    font.setStyleStrategy(QFont::PreferNoShaping); // Ligatures would turn <<< and -> into other signs.
    return font;
}

} // namespace warpline
