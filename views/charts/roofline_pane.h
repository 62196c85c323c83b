// The counted kernels under the roofs of their devices, beside their table.
#pragma once

#include "views/common/refresher.h"

#include <QWidget>

namespace warpline {

class Chart;
struct Roofline;

class RooflinePane : public QWidget {
    Q_OBJECT

public:
    RooflinePane(Document& document, QWidget* table);

private:
    using Names = std::map<RowId, std::string>;

    void display(const Roofline& roofline, const Names& names);

    Document& document_;
    Chart* chart_;
    Refresher refresher_;
};

} // namespace warpline
