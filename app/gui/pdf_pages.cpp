#include "app/gui/pdf_pages.h"

#include "model/core/text_file.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextTable>

namespace warpline {

/// An image's source is its SVG itself, which stays sharp on paper.
class SvgImages : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    using QObject::QObject;

    QSizeF intrinsicSize(QTextDocument* /*document*/, int /*position*/, const QTextFormat& format) override
    {
        return {format.toImageFormat().width(), format.toImageFormat().height()};
    }

    void drawObject(QPainter* painter, const QRectF& place, QTextDocument* /*document*/, int /*position*/,
                    const QTextFormat& format) override
    {
        // It takes no list of fonts.
        QSvgRenderer(format.toImageFormat().name().replace("Inter, sans-serif", "Inter").toUtf8())
            .render(painter, place);
    }
};

namespace {

constexpr int dotsPerInch = 96;
constexpr double footerHeight = 24;

/// Rich text would leave a heading alone at the foot of a page, and cut a short table in two.
void keepTogether(QTextDocument& document)
{
    const double page = document.pageSize().height();
    const QAbstractTextDocumentLayout* layout = document.documentLayout();
    QTextBlock heading;
    for (auto part = document.rootFrame()->begin(); !part.atEnd(); ++part) {
        QTextFrame* table = part.currentFrame();
        if (table == nullptr &&
            (part.currentBlock().blockFormat().headingLevel() == 2 || part.currentBlock().length() <= 1)) {
            heading = part.currentBlock().length() > 1 ? part.currentBlock() : heading;
            continue;
        }
        const QRectF box =
            table != nullptr ? layout->frameBoundingRect(table) : layout->blockBoundingRect(part.currentBlock());
        const double top = heading.isValid() ? layout->blockBoundingRect(heading).top() : box.top();
        const auto* rows = qobject_cast<QTextTable*>(table);
        const double bottom = rows != nullptr && rows->rows() > 12 ? box.top() + (page / 8) : box.bottom();
        if (std::floor(top / page) != std::floor(bottom / page)) {
            if (heading.isValid()) {
                QTextBlockFormat format;
                format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
                QTextCursor(heading).mergeBlockFormat(format);
            } else if (table != nullptr) {
                QTextFrameFormat format = table->frameFormat();
                format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
                table->setFrameFormat(format);
            }
        }
        heading = {};
    }
}

} // namespace

Result<> writePdf(const std::string& html, const Path& output)
{
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {15, 15, 15, 12}, QPageLayout::Millimeter});
    writer.setResolution(dotsPerInch);
    writer.setCreator("Warpline " WARPLINE_VERSION);
    const QSizeF page(writer.width(), writer.height() - footerHeight);

    QTextDocument document;
    QAbstractTextDocumentLayout* layout = document.documentLayout();
    layout->setPaintDevice(&writer);
    layout->registerHandler(QTextFormat::ImageObject, new SvgImages(&document));
    // Shaping would turn the x of "128x64" into a times sign, and make brackets that cannot be searched for.
    QFont plain;
    plain.setStyleStrategy(QFont::PreferNoShaping);
    document.setDefaultFont(plain);
    document.setUseDesignMetrics(true);
    document.setDocumentMargin(0);
    document.setHtml(QString::fromStdString(html));
    document.setPageSize(page);
    keepTogether(document);
    writer.setTitle(document.metaInformation(QTextDocument::DocumentTitle));

    QPainter painter(&writer);
    QFont footer("Inter");
    footer.setPixelSize(9);
    for (int number = 0, pages = document.pageCount(); number < pages; ++number) {
        if (number > 0) {
            writer.newPage();
        }
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = {QPointF(0, number * page.height()), page};
        context.palette.setColor(QPalette::Text, Qt::black);
        painter.save();
        painter.translate(-context.clip.topLeft());
        painter.setClipRect(context.clip);
        layout->draw(&painter, context);
        painter.restore();
        painter.setFont(footer);
        painter.setPen(Qt::gray);
        painter.drawText(QRectF(0, page.height(), page.width(), footerHeight), Qt::AlignRight | Qt::AlignBottom,
                         QString("%1 / %2").arg(number + 1).arg(pages));
    }
    painter.end();
    return writeWhole(output, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace warpline

#include "pdf_pages.moc"
