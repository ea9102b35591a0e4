#include "osgcollide/jobs/Identity.h"

#include <fstream>

namespace osgcollide::jobs {

std::uint64_t digestOf(std::string_view bytes, std::uint64_t before) {
    for (const char byte : bytes) before = (before ^ static_cast<unsigned char>(byte)) * 0x100000001b3U; // FNV-1a
    return before;
}

Identity Identity::of(const Job& job, const std::vector<std::string>& files) {
    Identity identity{job.settings(), {}};
    identity.settings["number of tasks"] = job.taskCount();
    std::string chunk(std::size_t{1} << 16U, '\0');
    for (const std::string& name : files) {
        std::ifstream stream(name, std::ios::binary);
        File& file = identity.files.emplace_back(File{name, stream.is_open(), digestOf("")});
        while (stream.read(chunk.data(), std::ssize(chunk)).gcount() > 0)
            file.digest = digestOf({chunk.data(), static_cast<std::size_t>(stream.gcount())}, file.digest);
    }
    return identity;
}

std::optional<std::string> Identity::differenceFrom(const Identity& other) const {
    const auto settingDiffers = [&](const std::string& key) {
        return !other.settings.contains(key) || other.settings[key] != settings.value(key, Record());
    };
    if (settingDiffers("command")) return "the command differs";
    for (std::size_t index = 0; index < std::max(files.size(), other.files.size()); ++index) {
        const File& file = index < files.size() ? files[index] : other.files[index];
        if (index >= std::min(files.size(), other.files.size()) || file.readable != other.files[index].readable)
            return file.name + " is read in only one of them";
        if (file.digest != other.files[index].digest) return "the content of " + file.name + " differs";
    }
    for (const auto& setting : settings.items()) {
        if (settingDiffers(setting.key())) return setting.key() + " differs";
    }
    return std::nullopt;
}

} // namespace osgcollide::jobs
