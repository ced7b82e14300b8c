! What every Fortran template may use, and the loop that times an instance.
module prelude
  implicit none
  integer, parameter :: sp = kind(1.0), dp = kind(1d0), i8 = selected_int_kind(18)
  ! The compiler knows neither: `sink` takes results, and `seven` and `zero` hide constants.
  integer(i8) :: sink = 0, seven = 7
  integer :: zero = 0

  abstract interface
    subroutine setup_procedure()
    end subroutine
    function step_procedure() result(checksum)
      import :: i8
      integer(i8) :: checksum
    end function
  end interface

contains

  ! A floating-point result as a checksum.
  integer(i8) function bits(x)
    real(dp), intent(in) :: x
    bits = transfer(x, bits)
  end function

  ! A seeded random number from 1 to n.
  integer function pick(n)
    integer, intent(in) :: n
    real(dp) :: x
    call random_number(x)
    pick = 1 + int(x * n)
  end function

  ! The numbers from 1 to n in random order.
  function permutation(n) result(order)
    integer, intent(in) :: n
    integer, allocatable :: order(:)
    integer :: i, other
    allocate (order(n))
    do i = 1, n
      other = pick(i)
      if (other < i) order(i) = order(other)
      order(other) = i
    end do
  end function

  integer function chosen_instance()
    character(32) :: text
    integer :: status
    call get_command_argument(1, text)
    read (text, *, iostat=status) chosen_instance
    if (status /= 0) error stop 'usage: program INSTANCE'
  end function

  real(dp) function now()
    integer(i8) :: ticks, rate
    call system_clock(ticks, rate)
    now = real(ticks, dp) / rate
  end function

  ! Sets the instance up, repeats its step and prints SECONDS UNITS.
  subroutine run(setup, step)
    procedure(setup_procedure) :: setup
    procedure(step_procedure) :: step
    ! The clock is read about this often, so that reading it takes no noticeable time.
    real(dp), parameter :: batch_seconds = 200d-6
    ! Called through this, the step cannot be inlined or moved out of the loop.
    type :: hidden
      procedure(step_procedure), pointer, nopass :: step
    end type
    type(hidden), volatile :: instance
    integer(i8), volatile :: checksum
    character(32) :: text
    real(dp) :: seconds, start, before, elapsed
    integer(i8) :: units, batch, i
    integer :: status

    call get_environment_variable('ADVISE_SECONDS', text)
    read (text, *, iostat=status) seconds
    if (status /= 0) seconds = 1
    call random_init(repeatable=.true., image_distinct=.false.)
    call setup()
    instance%step => step
    checksum = instance%step() ! maps the pages that only the step touches
    units = 0
    batch = 1
    elapsed = 0
    start = now()
    do
      before = elapsed
      do i = 1, batch
        checksum = instance%step()
      end do
      units = units + batch
      elapsed = now() - start
      if (elapsed >= seconds) exit
      if (elapsed - before < batch_seconds / 2) batch = 2 * batch
    end do
    print '(f16.9, 1x, i0)', elapsed, units
  end subroutine
end module
