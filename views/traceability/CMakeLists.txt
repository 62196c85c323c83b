warpline_library(views_traceability
  SOURCES design_chain.cpp design_diagram.cpp design_tree.cpp diagram_layout.cpp shown_design.cpp traceability_pane.cpp
  PUBLIC views_common)
