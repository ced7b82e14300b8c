! What the Fortran example programs share; included after `contains`.

  ! The amount of work: the first argument, or `usual` without one.
  integer function size_argument(usual)
    integer, intent(in) :: usual
    character(len=32) :: text
    integer :: status

    size_argument = usual
    if (command_argument_count() == 0) return
    call get_command_argument(1, text)
    read (text, *, iostat=status) size_argument
    if (status /= 0 .or. size_argument < 1) error stop 'the size must be a positive whole number'
  end function
