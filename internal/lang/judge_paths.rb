# frozen_string_literal: true

# A program runs from a copy, in an empty folder. This lets it load the files that it would find in the user's shell.
module JudgePaths
  # Pairs each folder of the run with the user's folder that it stands for.
  STAND_INS = [
    [Dir.pwd, ENV.fetch('JUDGE_USER_DIR')],
    [File.dirname(File.expand_path($PROGRAM_NAME)), ENV.fetch('JUDGE_SOURCE_DIR')],
    [File.dirname(__dir__), ENV.fetch('JUDGE_SOURCE_DIR')], # the same folder, with no links in its path
    [Dir.pwd, ENV.fetch('JUDGE_SOURCE_DIR')] # for a program that is meant to be run from its own folder
  ].freeze

  IN_PLACE = File.identical?(File.dirname(File.realpath($PROGRAM_NAME)), ENV.fetch('JUDGE_SOURCE_DIR'))

  FIRST_LOAD_PATH = $LOAD_PATH.dup.freeze

  # Yields the name, and then the path of the user's own file if Ruby finds nothing by that name.
  def self.attempt(name)
    yield hiding(File.path(name)) || name
  rescue LoadError => e
    original = e.path == File.path(name) && find(e.path)
    raise unless original

    yield prefer_copy(original)
  end

  # The path of the user's own file in a folder that the program has put before the standard ones, or nil.
  def self.hiding(name)
    return if name.match?(%r{\A(\.{0,2}/|\w:)}) # the load path has no say in it

    paths = added_folders.map { |folder| File.expand_path("#{name.delete_suffix('.rb')}.rb", folder) }
    found = paths.flat_map { |path| [path, *originals(path)] }.find { |path| File.file?(path) }
    prefer_copy(found) if found && !paths.include?(found)
  end

  def self.added_folders
    $LOAD_PATH.take_while { |folder| !FIRST_LOAD_PATH.include?(folder) }
  end

  # The path of the user's own file, if Ruby would find nothing by that name.
  def self.locate(name)
    name = File.path(name)
    return name if [*$LOAD_PATH, '.'].any? { |folder| file?(File.expand_path(name, folder)) }

    original = find(name)
    original ? prefer_copy(original) : name
  end

  # A copied program always loads a file's copy, or Ruby would take the two for different files and run both.
  def self.prefer_copy(path)
    return path if IN_PLACE

    copy = rebase(path, ENV.fetch('JUDGE_SOURCE_DIR'), File.dirname(__dir__))
    file?(copy) && file?(path) ? copy : path
  end

  def self.file?(path)
    File.file?("#{path}.rb") || File.file?(path)
  end

  def self.find(name)
    folders = name.start_with?('./', '../') ? ['.'] : [*$LOAD_PATH, '.']
    paths = folders.flat_map { |folder| originals(File.expand_path(name, folder)) }
    paths.find { |path| file?(path) }
  end

  def self.originals(path)
    STAND_INS.map { |stand_in, folder| rebase(path, stand_in, folder) }
  end

  # Takes the way from one folder to a path, and follows it from another.
  # Pathname is not used, since a program that forgets to require it must fail.
  def self.rebase(path, old_folder, new_folder)
    names = names_in(path)
    old_names = names_in(old_folder)
    shared = names.zip(old_names).take_while { |name, old_name| name == old_name }.size
    way = ['.'] + (['..'] * (old_names.size - shared)) + names.drop(shared)
    File.expand_path(way.join('/'), new_folder)
  end

  def self.names_in(path)
    File.expand_path(path).lines('/', chomp: true).reject(&:empty?) # split fails on a name that is not UTF-8
  end
end

# Every way to load a file goes through JudgePaths.
module Kernel
  private

  alias judge_require require
  alias judge_load load
  module_function :judge_require, :judge_load

  def require(name)
    JudgePaths.attempt(name) { |path| judge_require(path) }
  end

  def load(name, *wrap)
    JudgePaths.attempt(name) { |path| judge_load(path, *wrap) }
  end

  def autoload(constant, name)
    Object.autoload(constant, name)
  end

  def require_relative(name)
    place = caller_locations(1, 1).first
    require JudgePaths.prefer_copy(File.expand_path(name, File.dirname(place.absolute_path || place.path)))
  end

  module_function :require, :load, :require_relative
end

# Ruby knows that it is loading a constant's file only by the name that it was given, so that has to be the right one.
class Module
  alias judge_autoload autoload

  def autoload(constant, name)
    judge_autoload(constant, JudgePaths.locate(name))
  end
end
