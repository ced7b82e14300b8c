== flush-after-each-record
N: 200..900
also: stream-overhead
--
integer :: u
contains
subroutine setup
  open(newunit=u,file='/dev/null',access='stream',action='write')
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    write(u) i
    <<<flush(u):::>>>
  end do
  flush(u)
  step = 0
end function

== inquire-for-stop-file
N: 200..900
also: scalar-loop
--
real(dp) :: x(200)
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  logical :: there
  step = 0
  do i=1,${N}
    <<<:::if (mod(i,200)==1) >>>inquire(file='stop-requested',exist=there)
    x = x*0.5d0+1
  end do
  step = bits(x(seven))
end function

== log-reopened-each-time
N: 200..900
also: malloc-churn
--
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  integer :: u
  <<<:::open(newunit=u,file='/dev/null',access='stream')>>>
  do i=1,${N}
    <<<open(newunit=u,file='/dev/null',access='stream'):::>>>
    write(u) i
    <<<close(u):::>>>
  end do
  <<<:::close(u)>>>
  step = 0
end function

== cpu-time-per-cell
N: 200..900
also: scalar-loop
--
real(dp) :: x(100)
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  real :: t
  do i=1,${N}
    <<<:::if (i==1) >>>call cpu_time(t)
    x = x*0.5d0+i
  end do
  step = bits(x(seven))
end function
