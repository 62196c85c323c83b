warpline_library(model_uml
  SOURCES application.cpp platform.cpp shape.cpp xmi.cpp xmi_edit.cpp
  PUBLIC model_core
  PRIVATE pugixml::pugixml)
