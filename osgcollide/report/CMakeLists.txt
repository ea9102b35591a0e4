# Tables, CSV and HTML pages, for the tool and the examples. It is not installed.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(osgcollide_report STATIC ${sources})
osgcollide_configure(osgcollide_report)
target_link_libraries(osgcollide_report PUBLIC osgcollide PRIVATE ${csv_library})
