# Runs on the staged trees, for what Debian expects of a package and an installation elsewhere does not.

file(GLOB_RECURSE pages "${CPACK_TEMPORARY_DIRECTORY}/*.1")
list(FILTER pages INCLUDE REGEX "/share/man/")
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)

file(READ "${CMAKE_CURRENT_LIST_DIR}/../../LICENSE" licence)
file(WRITE "${CPACK_TEMPORARY_DIRECTORY}/cli/usr/share/doc/warpline-cli/copyright" "${licence}")
if(EXISTS "${CPACK_TEMPORARY_DIRECTORY}/gui")
  file(WRITE "${CPACK_TEMPORARY_DIRECTORY}/gui/usr/share/doc/warpline/copyright" "${licence}\n"
    "warpline-gui links QCustomPlot, and so can be passed on only under the GPL 3:\n/usr/share/common-licenses/GPL-3\n")
endif()
