#include "views/source/highlighter.h"

#include "views/common/theme.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <array>

namespace warpline {

/// The tokens' groups are: what opens a long span, a comment, a string, a directive, a keyword, a type, a number.
struct Grammar {
    QRegularExpression tokens;
    QString longSpanEnd;
    bool longSpanIsComment;
};

namespace {

constexpr int insideLongSpan = 1;
constexpr const char* nothing = "(?!)";

QRegularExpression tokensOf(const char* longSpan, const char* comment, const char* directive, const char* keywords,
                            const char* types)
{
    const QString string = R"re("(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*')re";
    return QRegularExpression(QString(R"re((%1)|(%2)|(%3)|(%4)|\b(%5)\b|\b(%6)\b|(\b\d[\w.']*))re")
                                  .arg(longSpan, comment, string, directive, keywords, types));
}

const Grammar& grammarFor(const QString& ending)
{
    static const Grammar cFamily{
        tokensOf(
            R"(/\*)", "//.*", R"(^\s*#\s*\w+|<<<|>>>)",
            "if|else|for|while|do|switch|case|default|break|continue|return|goto|sizeof|typedef|struct|union|enum|"
            "class|"
            "namespace|template|typename|using|public|private|protected|static|extern|inline|const|constexpr|volatile|"
            "restrict|new|delete|try|catch|throw|this|operator|true|false|nullptr|NULL|\\w+_cast|"
            "(?:__)?(?:kernel|global|local|constant)|__\\w+__",
            "void|bool|auto|signed|unsigned|dim3|(?:u?(?:char|short|int|long)|float|double|half)\\d*|\\w+_t|cl_\\w+"),
        "*/", true};
    static const Grammar python{tokensOf(R"(""")", "#.*", R"(^\s*@[\w.]+)",
                                         "def|class|if|elif|else|for|while|in|is|not|and|or|return|yield|import|from|"
                                         "as|with|try|except|finally|raise|"
                                         "pass|break|continue|lambda|async|await|assert|del|global|True|False|None",
                                         "self|int|float|str|bool|list|dict|range|len|print"),
                                R"(""")", false};
    static const Grammar fortran{tokensOf(nothing, "!(?!\\$).*", "!\\$.*",
                                          "(?i:program|module|subroutine|function|end|do|if|then|else|call|use|"
                                          "implicit|none|contains|return|allocate|intent)",
                                          "(?i:integer|real|double|complex|logical|character|type)"),
                                 "", false};
    if (ending == "py") {
        return python;
    }
    return ending == "f" || ending == "cuf" || ending.startsWith("f9") || ending.startsWith("f0") ? fortran : cFamily;
}

} // namespace

Highlighter::Highlighter(QTextDocument* document) : QSyntaxHighlighter(document), grammar_(&grammarFor({})) {}

void Highlighter::setFileName(const QString& name)
{
    grammar_ = &grammarFor(QFileInfo(name).suffix().toLower());
}

qsizetype Highlighter::colourLongSpan(const QString& text, qsizetype start, qsizetype searchFrom)
{
    const qsizetype found = text.indexOf(grammar_->longSpanEnd, searchFrom);
    const qsizetype end = found < 0 ? text.size() : found + grammar_->longSpanEnd.size();
    setFormat(static_cast<int>(start), static_cast<int>(end - start),
              grammar_->longSpanIsComment ? theme().faintText : theme().string);
    setCurrentBlockState(found < 0 ? insideLongSpan : 0);
    return end;
}

void Highlighter::highlightBlock(const QString& text)
{
    const Theme& colours = theme();
    const std::array groupColours{colours.faintText, colours.string, colours.directive,
                                  colours.keyword,   colours.type,   colours.literal};
    setCurrentBlockState(0);
    qsizetype at = previousBlockState() == insideLongSpan ? colourLongSpan(text, 0, 0) : 0;
    for (QRegularExpressionMatch token; (token = grammar_->tokens.match(text, at)).hasMatch();) {
        if (token.lastCapturedIndex() == 1) {
            at = colourLongSpan(text, token.capturedStart(), token.capturedEnd());
        } else {
            setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
                      groupColours.at(token.lastCapturedIndex() - 2));
            at = token.capturedEnd();
        }
    }
}

} // namespace warpline
