#include "panels/dialogs.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "base/text.hpp"
#include "file_commands.hpp"
#include "host/own_inputs.hpp"
#include "panels/widgets.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

void export_to(Studio& studio, Extent size, const fs::path& path) {
    std::vector<fs::path> inputs = {studio.image_file, studio.depth_file, studio.reference_file};
    if (studio.viewer.scene()) inputs.append_range(studio.viewer.scene()->files);
    inputs.append_range(studio.project.drafts.look.named_files());
    refuse_to_replace(path, inputs);
    studio.writer.add(
        [&studio, shot = studio.viewer.shot(studio.project.drafts.look), size, path](const std::stop_token&) {
            export_shot(studio.device, studio.services, shot, size, path);
            studio.later([&studio, path] { studio.tell("Exported " + path.filename().string()); });
        });
}

}  // namespace

void FileChooser::enter(const fs::path& folder, const FileRequest& request) {
    std::error_code unreadable;
    folder_ = fs::weakly_canonical(folder.empty() ? "." : folder, unreadable);
    entries_.clear();
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, unreadable)) {
        const std::string name = entry.path().filename().string();
        const bool fits = request.extensions.empty() ||
                          std::ranges::contains(request.extensions, lower_case(entry.path().extension().string()));
        const bool is_folder = entry.is_directory(unreadable);
        if (!name.starts_with('.') && (fits || is_folder)) entries_.push_back(is_folder ? name + '/' : name);
    }
    std::ranges::sort(entries_, {},
                      [](const std::string& name) { return std::pair(!name.ends_with('/'), lower_case(name)); });
    entries_.insert(entries_.begin(), "../");
}

bool FileChooser::accept(Studio& studio, const FileRequest& request) {
    fs::path path = resolve_in(folder_, name_).lexically_normal();
    std::error_code unreadable;
    // A bake is a folder that is saved like a file.
    const bool is_target = request.saves && std::ranges::contains(request.extensions, path.extension().string());
    if (fs::is_directory(path, unreadable) && !is_target) {
        enter(path, request);
        name_ = request.saves ? request.start.filename().string() : "";
        return false;
    }
    if (request.saves && !path.has_extension()) path += request.extensions.front();
    const auto go_on = [then = request.then, path] { then(path); };
    if (request.saves && fs::exists(path, unreadable)) {
        studio.questions.push_back(
            {fmt::format("Replace {}?", path.filename().string()),
             {{"Replace", go_on}, {"Cancel", [&studio, request] { studio.file_request = request; }}}});
    } else {
        studio.later(go_on);
    }
    return true;
}

void FileChooser::draw(Studio& studio) {
    const FileRequest request = *studio.file_request;
    if (!begin_dialog(request.title, 560)) return;
    if (ImGui::IsWindowAppearing()) {
        enter(request.saves ? request.start.parent_path() : request.start, request);
        name_ = request.saves ? request.start.filename().string() : "";
    }
    note(folder_.string());
    bool is_accepted = false;
    std::optional<fs::path> next_folder;
    constexpr std::size_t rows = 11;
    list(
        "files", std::max(entries_.size(), rows), SIZE_MAX,
        [&](std::size_t row) {
            if (row >= entries_.size()) return ImGui::NewLine();
            const std::string& entry = entries_[row];
            const bool is_clicked = selectable(entry, entry == name_);
            if (is_clicked && entry.ends_with('/')) next_folder = folder_ / entry;
            if (is_clicked && !entry.ends_with('/')) name_ = entry;
            is_accepted |=
                entry == name_ && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        },
        rows);
    if (next_folder) enter(*next_folder, request);

    ImGui::SetNextItemWidth(-1);
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    is_accepted |= ImGui::InputTextWithHint("##name", "A name, or a whole path", &name_,
                                            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::Spacing();
    is_accepted |= button(request.saves ? "Save" : "Open", {}, 90);
    ImGui::SameLine();
    if (cancel_button() || (is_accepted && !name_.empty() && accept(studio, request))) {
        studio.file_request.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void ExportDialog::draw(Studio& studio) {
    if (!begin_dialog("Export the picture", 340)) return;
    const Extent own = studio.viewer.picture_size();
    const bool is_image = studio.viewer.image() != nullptr;
    if (ImGui::IsWindowAppearing()) size_ = is_image ? own : Extent{1920, 1080};
    note(is_image ? "As you see it. The image keeps its shape." : "As you see it, with the same height of view.");
    const auto side = [&](const char* label, int& pixels, int& other, double ratio) {
        ImGui::SetNextItemWidth(96);
        const bool changed = ImGui::InputInt(label, &pixels, 0);
        ui::name_control(label);
        pixels = std::clamp(pixels, 1, max_image_side);
        if (changed && is_image) other = std::clamp<int>(std::lround(pixels * ratio), 1, max_image_side);
    };
    side("wide", size_.width, size_.height, static_cast<double>(own.height) / own.width);
    ImGui::SameLine(0, 16);
    side("high", size_.height, size_.width, static_cast<double>(own.width) / own.height);
    ImGui::Spacing();
    const bool goes_on = button("Export…", {}, 90) || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false);
    ImGui::SameLine();
    if (goes_on) {
        const fs::path subject = studio.subject();
        studio.file_request = {"Export as", subject.parent_path() / (subject.stem().string() + "-export.png"),
                               image_extensions(), true,
                               [&studio, size = size_](const fs::path& path) { export_to(studio, size, path); }};
    }
    if (cancel_button() || goes_on) {
        studio.is_exporting = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void ask_question(Studio& studio) {
    const Question question = studio.questions.front();
    if (!begin_dialog(question.text, 420)) return;
    for (const Question::Answer& answer : question.answers) {
        if (&answer == &question.answers.back() ? cancel_button(answer.label) : button(answer.label, {}, 90)) {
            if (answer.action) studio.later(answer.action);
            studio.questions.pop_front();
            ImGui::CloseCurrentPopup();
            break;
        }
        ImGui::SameLine();
    }
    ImGui::EndPopup();
}

}  // namespace gloam::studio
