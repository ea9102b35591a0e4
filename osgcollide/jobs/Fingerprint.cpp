#include "osgcollide/jobs/Fingerprint.h"

#include <fstream>

namespace osgcollide::jobs {
namespace {

Settings settingsOf(const Job& job) {
    Settings all = job.settings();
    all["number of tasks"] = {"number of tasks", job.taskCount()};
    return all;
}

} // namespace

std::uint64_t digestOf(std::string_view bytes, std::uint64_t before) {
    for (const char byte : bytes) before = (before ^ static_cast<unsigned char>(byte)) * 0x100000001b3U; // FNV-1a
    return before;
}

Fingerprint Fingerprint::of(const Job& job, const std::vector<std::string>& files) {
    Fingerprint fingerprint;
    for (const auto& [key, setting] : settingsOf(job)) fingerprint.settings[key] = setting.value;
    std::string chunk(std::size_t{1} << 16U, '\0');
    for (const std::string& name : files) {
        std::ifstream stream(name, std::ios::binary);
        File& file = fingerprint.files.emplace_back(File{name, stream.is_open(), digestOf("")});
        while (stream.read(chunk.data(), std::ssize(chunk)).gcount() > 0)
            file.digest = digestOf({chunk.data(), static_cast<std::size_t>(stream.gcount())}, file.digest);
    }
    return fingerprint;
}

std::optional<std::string> Fingerprint::differenceFrom(const Fingerprint& other, const Job& job) const {
    const Settings known = settingsOf(job);
    const auto settingDiffers = [&](const std::string& key) {
        const auto valueIn = [&, &normalised = known.at(key).normalised](const Record& all) {
            const Record value = all.value(key, Record());
            return normalised ? normalised(value) : value;
        };
        return valueIn(settings) != valueIn(other.settings);
    };
    if (settingDiffers("command")) return "the command differs";
    for (std::size_t index = 0; index < std::max(files.size(), other.files.size()); ++index) {
        const File& file = index < files.size() ? files[index] : other.files[index];
        if (index >= std::min(files.size(), other.files.size()) || file.readable != other.files[index].readable)
            return file.name + " is read in only one of them";
        if (file.digest != other.files[index].digest) return "the content of " + file.name + " differs";
    }
    for (const auto& [key, setting] : known) {
        if (settingDiffers(key)) return setting.name + " differs";
    }
    return std::nullopt;
}

} // namespace osgcollide::jobs
