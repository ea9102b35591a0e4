# Adds the readers of files to the library, with the packages that they need.

find_package(nlohmann_json CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

# The table of formats and its readers are a library of their own, so that the tests can call them.
file(GLOB format_sources CONFIGURE_DEPENDS files/formats/*.cpp)
add_library(osgcollide_formats STATIC)
osgcollide_configure(osgcollide_formats)
target_link_libraries(osgcollide_formats
    PUBLIC osgcollide_core osgcollide::OpenSceneGraph
    PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json ZLIB::ZLIB ${CMAKE_DL_LIBS})

# use_if_found(NAME LIBRARY HEADER WHAT [SOURCE]): without the library, SOURCE is not built, and WHAT is refused.
macro(use_if_found name library header what)
    string(TOUPPER ${name} upper)
    if(NOT CMAKE_DISABLE_FIND_PACKAGE_${name})
        find_library(${name}_library ${library})
        find_path(${name}_headers ${header})
    endif()
    if(NOT CMAKE_DISABLE_FIND_PACKAGE_${name} AND ${name}_library AND ${name}_headers)
        target_compile_definitions(osgcollide_formats PUBLIC OSGCOLLIDE_WITH_${upper}=true)
        target_include_directories(osgcollide_formats SYSTEM PRIVATE ${${name}_headers})
        target_link_libraries(osgcollide_formats PRIVATE ${${name}_library})
    else()
        target_compile_definitions(osgcollide_formats PUBLIC OSGCOLLIDE_WITH_${upper}=false)
        message(STATUS "${name} was not found, so ${what} cannot be read")
        list(FILTER format_sources EXCLUDE REGEX "/${ARGN}[.]cpp$")
    endif()
endmacro()
use_if_found(assimp assimp assimp/Importer.hpp "DirectX and glTF 1" AssimpReaders)
use_if_found(libzip zip zip.h 3MF ThreeMfReader)
use_if_found(draco draco draco/compression/decode.h "glTF that Draco has compressed")
use_if_found(meshoptimizer meshoptimizer meshoptimizer.h "glTF that gltfpack has compressed")
target_sources(osgcollide_formats PRIVATE ${format_sources})

file(GLOB file_sources CONFIGURE_DEPENDS files/*.cpp)
find_library(csv_library csv REQUIRED)
target_sources(osgcollide PRIVATE ${file_sources})
target_link_libraries(osgcollide PRIVATE osgcollide_formats pugixml::pugixml nlohmann_json::nlohmann_json ZLIB::ZLIB
    ${csv_library})

# Open CASCADE brings dozens of libraries, so its reader is a module that is loaded on demand. Its own CMake package
# asks for all of those to be installed, which is why the few that are used are looked for one by one.
set(cad_module osgcollide_cad-${PROJECT_VERSION})
target_compile_definitions(osgcollide_formats PRIVATE
    OSGCOLLIDE_CAD_MODULE="${CMAKE_SHARED_MODULE_PREFIX}${cad_module}${CMAKE_SHARED_MODULE_SUFFIX}")
set(cad_libraries "")
foreach(name TKernel TKMath TKG3d TKBRep TKTopAlgo TKMesh TKShHealing TKLCAF TKXCAF TKXSBase
             TKSTEPBase TKSTEP TKXDESTEP TKIGES TKXDEIGES)
    find_library(${name}_library ${name})
    list(APPEND cad_libraries ${${name}_library})
endforeach()
find_path(cad_headers XCAFDoc_DocumentTool.hxx PATH_SUFFIXES opencascade)
if(CMAKE_DISABLE_FIND_PACKAGE_OpenCASCADE OR NOT cad_headers OR "${cad_libraries}" MATCHES NOTFOUND)
    message(STATUS "Open CASCADE 7.6 was not found, so STEP and IGES cannot be read")
    return()
endif()
add_library(osgcollide_opencascade INTERFACE)
target_include_directories(osgcollide_opencascade SYSTEM INTERFACE ${cad_headers})
target_link_libraries(osgcollide_opencascade INTERFACE ${cad_libraries})

file(GLOB cad_sources CONFIGURE_DEPENDS files/cad/*.cpp)
add_library(osgcollide_cad MODULE ${cad_sources})
osgcollide_configure(osgcollide_cad)
set_target_properties(osgcollide_cad PROPERTIES OUTPUT_NAME ${cad_module})
target_compile_options(osgcollide_cad PRIVATE $<$<CONFIG:Release>:-O1>) # its time goes into Open CASCADE
target_link_libraries(osgcollide_cad PRIVATE osgcollide_opencascade osgcollide::OpenSceneGraph)
add_dependencies(osgcollide osgcollide_cad)
osgcollide_install(osgcollide_cad ${CMAKE_INSTALL_LIBDIR})
