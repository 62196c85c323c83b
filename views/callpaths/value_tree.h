// A tree whose rows each have a value and a box in its colour. An open row shows its own part, and a closed one all.
#pragma once

#include "model/core/table.h"

#include <QTreeWidget>

namespace warpline {

class ValueTree : public QTreeWidget {
    Q_OBJECT

public:
    ValueTree(const char* name, const QString& title);

    /// `key` comes back from keyOf(). Null is the top.
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, qlonglong key, const QString& text);
    static qlonglong keyOf(const QTreeWidgetItem* row);

    struct Value {
        std::int64_t amount;
        std::int64_t whole;
        Unit unit;
    };

    /// Asks for each row's, and tells whether the row is open.
    void showValues(const std::function<Value(qlonglong key, bool isOpen)>& valueOf);

signals:
    /// The current row has changed, or has been opened or closed.
    void changed();

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace warpline
