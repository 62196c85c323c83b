// The chain through one element: its hints, the design behind it, each step's elements, the lines and the launches.
#pragma once

#include "views/common/document.h"
#include "views/common/entry_list.h"
#include "views/traceability/shown_design.h"

namespace warpline {

class DesignChain : public EntryList {
    Q_OBJECT

public:
    DesignChain(Document& document, const ShownDesign& shown);

    void setCurrent(ElementIndex element);

signals:
    void chosen(warpline::ElementIndex element);
    void adviceWanted(int index);
    void sourceWanted();

private:
    void addHints(std::vector<Entry>& entries, ElementIndex element);
    void addLines(std::vector<Entry>& entries, const ElementList& elements, const std::vector<const DesignWork*>& work);
    void addWork(std::vector<Entry>& entries, const std::vector<const DesignWork*>& work);

    Document& document_;
    const ShownDesign& shown_;
};

} // namespace warpline
