#include "osgcollide/scene/assimp/Names3mf.h"

#include "osgcollide/Error.h"
#include "osgcollide/scene/Limits.h"

#include <minizip/unzip.h>
#include <pugixml.hpp>

#include <array>
#include <memory>

namespace osgcollide {

std::map<std::string, std::string> objectNamesOf3mf(const std::string& file) {
    std::map<std::string, std::string> names;
    const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen64(file.c_str()), unzClose);
    for (int found = unzGoToFirstFile(zip.get()); found == UNZ_OK; found = unzGoToNextFile(zip.get())) {
        unz_file_info64 entry{};
        std::array<char, 1024> name{};
        unzGetCurrentFileInfo64(zip.get(), &entry, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
        if (entry.uncompressed_size > limits::kModelMegabytes * 1'000'000)
            throw Error("it unpacks to more than the limit of " + std::to_string(limits::kModelMegabytes) + " MB");
        if (!std::string_view(name.data()).ends_with(".model") || unzOpenCurrentFile(zip.get()) != UNZ_OK) continue;

        std::string text(entry.uncompressed_size, '\0');
        unzReadCurrentFile(zip.get(), text.data(), static_cast<unsigned>(text.size()));
        pugi::xml_document model;
        model.load_buffer_inplace(text.data(), text.size());
        for (const pugi::xml_node object : model.child("model").child("resources").children("object")) {
            if (const std::string given = object.attribute("name").value(); !given.empty())
                names.emplace(std::string("Object_") + object.attribute("id").value(), given);
        }
    }
    return names;
}

} // namespace osgcollide
